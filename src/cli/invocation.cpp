#include "murphy/cli/invocation.hpp"

#include <filesystem>

#include "murphy/app/calls.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/base/names.hpp"
#include "murphy/base/platform.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/cli/dialogue.hpp"
#include "murphy/import/builtin.hpp"

namespace murphy {
namespace {

Viewer viewer_in(const Given& options) {
  if (options.contains("players")) return Viewer::players();
  return options.contains("as") ? Viewer::of_side(std::string(trim(text_in(options, "as").value_or(""))))
                                : Viewer::referee();
}

/// The viewer who knows only what both of these do.
Viewer narrower_of(const Viewer& one, const Viewer& other) {
  if (one.is_referee() || other.is_referee()) return one.is_referee() ? other : one;
  return same_name(one.side(), other.side()) ? one : Viewer::players();
}

Shelves shelves_for(Words folders) {
  for (const auto& folder : folders) {
    if (!is_folder(folder))
      fail(Blame::file, openly({.message = phrase("there is no folder {}", folder), .option = "packs"}));
  }
  const std::string search_path = environment("MURPHY_PATH");
  for (const auto folder : split(search_path, platform::path_list_separator)) folders.emplace_back(folder);
  const std::string data = environment("XDG_DATA_HOME");
  const std::string own = path_from(data.empty() ? folder_for_users_data() : data, "murphy");
  folders.insert(folders.end(), {path_from(own, "packs"), own});
  std::error_code deleted;
  return {std::filesystem::current_path(deleted).string(), std::move(folders), [] { return read_file("-"); }};
}

}  // namespace

Invocation::Invocation(const Words& words, Given inherited, Dialogue* dialogue)
    : line(words),
      starts_as_values(words.size() > 1 && words[1] == "--"),
      inherited_(std::move(inherited)),
      dialogue_(dialogue) {
  if (std::ranges::any_of(line.tokens(), &CommandLine::Token::is_option))
    ahead_ = line.given(options_named({"players", "as", "help", "color", "game", "packs"}));
  viewer_ = narrower_of(viewer_in(inherited_), viewer_in(ahead_));
  std::erase_if(ahead_, [](const auto& option) { return option.first == "game" && option.second.empty(); });
  ahead_.insert(inherited_.begin(), inherited_.end());
  if (ahead_.contains("help")) purpose = Purpose::help;
}

void Invocation::settle_viewer(const Parsed& parsed) {
  if (parsed.has("as") && trim(text_in(parsed.options, "as").value_or("")).empty())
    fail_openly(Blame::command, "--as needs the name of a side");
  if (parsed.has("as") && parsed.has("players")) fail_openly(Blame::command, "give either --players or --as, not both");
  const Viewer asked = viewer_in(parsed.options);
  viewer_ = narrower_of(viewer_in(inherited_), asked);
  if (!asked.side().empty() && viewer_.side().empty())
    fail_openly(Blame::command, "this prompt is for {}, so it cannot show what {} knows",
                text_in(inherited_, "as").value_or("all the players"), asked.side());
}

void Invocation::check_side() {
  if (!viewer_.side().empty() && game_at_hand() != nullptr) game().viewer_called(viewer_);
}

std::string Invocation::spelling_of(const Offer& offer, const Pack& pack, const std::string& one_off) const {
  Words words = words_of(offer, pack);
  const Action* action = pack.action(offer.action);
  if (action == nullptr && find_action(pack.actions, words.front()) != nullptr)
    words.insert(words.begin(), "--command");
  if (action != nullptr && !action->needs_game && !one_off.empty()) words.insert(words.begin(), one_off);
  if (dialogue_ == nullptr) words.insert(words.begin(), "murphy");
  if (dialogue_ == nullptr && names_game()) words.insert(words.end(), {"--game", game_path()});
  return as_one_line(words);
}

bool Invocation::has_person() const {
  return dialogue_ != nullptr && dialogue_->has_person();
}

std::optional<std::string> Invocation::take_word_or_ask(const Option& wanted) {
  auto word = line.take_word(every_option());
  if (word || purpose != Purpose::run || !has_person()) return word;
  line.put_first(words_in_line(dialogue_->ask_for(wanted)));
  return line.take_word(every_option());
}

Style Invocation::style_for(Stream stream) const {
  const std::string when = lower(text_in(ahead_, "color").value_or(""));
  // "always" is for results that are piped to a pager, and would only litter a log of errors.
  const bool forced = when == "always" && (stream == Stream::out || is_terminal(stream));
  return murphy::style_for(stream, forced || when == "never" ? std::optional(forced) : std::nullopt);
}

std::string Invocation::game_path() const {
  const auto given = text_in(ahead_, "game");
  std::string path = given ? *given : environment("MURPHY_GAME");
  if (!given && path.empty()) return "murphy-game.jsonl";
  if (path.empty() || path == "-") fail_openly(Blame::command, "--game needs the name of a file");
  return path;
}

Shelves Invocation::shelves() const {
  return shelves_for(ahead_.contains("packs") ? ahead_.at("packs") : Words());
}

Library& Invocation::library() {
  return library_ ? *library_ : library_.emplace(shelves());
}

Words Invocation::pack_names() {
  return for_players() ? builtin_names() : library().names();
}

OpenGame& Invocation::game() {
  return game_ ? *game_ : game_.emplace(game_path());
}

OpenGame* Invocation::game_at_hand() try {
  return game_ || is_regular_file(game_path()) ? &game() : nullptr;
} catch (const Error&) {
  return nullptr;
}

const Pack& Invocation::pack(const Makeup& makeup) {
  const Pack& whole = makeup.is_plain() ? library().select(makeup.name()).pack : library().load(makeup);
  return describes_to_players() ? public_packs_.try_emplace(&whole, whole).first->second.rules() : whole;
}

const Pack& Invocation::game_pack() {
  const Pack& whole = game().pack();
  return describes_to_players() ? public_packs_.try_emplace(&whole, whole).first->second.rules() : whole;
}

Forms Invocation::game_forms() {
  if (purpose == Purpose::help || (purpose == Purpose::run && !has_person())) return forms_of(game_pack());
  if (!for_players()) return game().forms();
  Forms forms = players_.emplace(game(), viewer_).forms();
  // A line that is run needs the pack's own actions, and may still offer only what is public.
  if (purpose == Purpose::run) {
    Forms whole = forms_of(game_pack());
    forms.actions = std::move(whole.actions);
    forms.happenings = std::move(whole.happenings);
  }
  return forms;
}

View view_from(const Parsed& parsed, const Invocation& call) {
  View view;
  const Words formats = {"text", "plain", "markdown", "json", "csv", "html"};
  view.format = text_in(parsed.options, "format") == "md"
                    ? Format::markdown
                    : static_cast<Format>(choice_in(parsed.options, "format", formats).value_or(0));
  choice_in(parsed.options, "color", {"auto", "always", "never"});
  if (view.format == Format::text) view.style = call.style_for(Stream::out);
  view.viewer = call.viewer();
  return view;
}

}  // namespace murphy
