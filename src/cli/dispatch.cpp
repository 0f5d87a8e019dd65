#include <algorithm>
#include <array>

#include "murphy/base/names.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/cli/saved_game.hpp"
#include "murphy/pack/builtin.hpp"

namespace murphy {
namespace {

constexpr std::array<Command, 15> all_commands = {{
    {"roll", roll_usage, roll_command},
    {"odds", odds_usage, odds_command},
    {"new", new_usage, new_command},
    {"status", status_usage, status_command},
    {"log", log_usage, log_command},
    {"undo", undo_usage, undo_command},
    {"reroll", reroll_usage, reroll_command},
    {"note", note_usage, note_command},
    {"trigger", trigger_usage, trigger_command},
    {"end", end_usage, end_command},
    {"list", list_usage, list_command},
    {"show", show_usage, show_command},
    {"check", check_usage, check_command},
    {"import", import_usage, import_command},
    {"completions", completions_usage, completions_command},
}};

void print_start_page(const Words& line, bool in_full) {
  Sheet sheet{"Murphy rolls random events for tabletop wargames.", {}};
  const auto add = [&](std::string heading, std::vector<Sheet::Row> rows) {
    sheet.blocks.emplace_back(Sheet::Heading{std::move(heading), ""});
    sheet.blocks.emplace_back(Sheet::Grid{{}, std::move(rows)});
  };
  add("Try", {{{"murphy 2d6+1", "Roll dice"}},
              {{"murphy snafu pregame", "Play one action of a pack; nothing is saved"}},
              {{"murphy roll notes.md:loot", "Roll a table from your own notes or spreadsheet"}},
              {{"murphy odds 4d6kh3", "Exact chances of dice, a table or an action"}},
              {{"murphy new vietnam", "Start a saved game, and then: murphy turn"}}});
  if (in_full) {
    std::vector<Sheet::Row> rows = {{{"PACK ACTION", "Play one action, and save nothing."}},
                                    {{"ACTION", "Play an action in the saved game."}}};
    for (const Command& command : all_commands) {
      const Usage usage = command.usage();
      rows.push_back(
          {{phrase("{} {}", usage.command, usage.arguments), usage.summary.substr(0, usage.summary.find('.') + 1)}});
    }
    add("Commands", std::move(rows));
  }
  if (const auto rules = rules_at_hand(line)) {
    std::vector<Sheet::Row> rows;
    for (const Action& action : rules->pack.actions) rows.push_back({{usage_of(action), action.help}});
    add(phrase("Actions in your saved game of {}", rules->pack.title), std::move(rows));
  }
  sheet.blocks.emplace_back(Sheet::Paragraph{
      phrase("Packs: {}.\n{}", listed(Library(line).names()),
             in_full ? "Every command, pack and action has its own --help; --version shows the version."
                     : "For every command: murphy --help")});
  print(sheet_text(sheet, Format::text, style_for(Stream::out)));
}

void without_word(const Words& line) {
  const Parsed parsed = parse_line(line, options_named({"help", "version", "packs", "game", "color"}), "murphy");
  if (parsed.has("version")) {
    print("murphy " MURPHY_VERSION "\n");
  } else {
    print_start_page(line, parsed.has("help"));
  }
}

/// An option that is not Murphy's own may or may not take a value, so what follows it cannot be read.
void check_leading_options(std::span<const std::string> leading) {
  const Options known = every_option();
  for (const auto& word : leading) {
    if (!is_option_word(word) || find_option(known, word) != nullptr) continue;
    const auto near = nearest_name(word.substr(2), names_of(known));
    fail(Blame::command, "unknown option '{}'; {}", shortened(word),
         near ? phrase("did you mean '--{}'?", *near) : "a pack's own options go after its name");
  }
}

/// For a first word that is neither a command nor dice. `rest` is the line without it.
void dispatch_name(const std::string& word, const Words& line, Words rest) {
  const auto rules = rules_at_hand(line);
  if (rules && find_action(rules->pack.actions, word) != nullptr) return action_command(word, rest);
  const Library library(line);
  const bool is_source = library.names_source(word);
  if (is_source && word != "-" && (library.has(word) || !contains(word, ":"))) return pack_command(word, rest);
  if (is_source || starts_like_dice(word)) return roll_command(line);
  if (same_name(word, "help")) {
    rest.emplace_back("--help");
    return dispatch(std::move(rest));
  }
  // Opening the game says what is wrong with it, or else with the word.
  if (path_exists(game_path(line)) || !values_in(line, "game").empty()) return action_command(word, rest);
  refuse_first_word(word, line, {});
}

}  // namespace

std::span<const Command> commands() {
  return all_commands;
}

const Command* find_command(std::string_view name) {
  const auto* found =
      std::ranges::find_if(all_commands, [&](const Command& command) { return same_name(command.name, name); });
  return found != all_commands.end() ? found : nullptr;
}

void refuse_first_word(const std::string& word, const Words& line, Words actions) {
  const std::string path = game_path(line);
  Library library(line);
  Words packs;
  for (const auto& name : path_exists(path) ? Words() : builtin_names()) {
    if (find_action(load_pack(builtin_source(name).value_or(Source())).actions, word) != nullptr) packs.push_back(name);
  }
  if (!packs.empty()) {
    fail(Blame::file, "there is no saved game at {} to play '{}' in. Start one with: murphy new {}", path, word,
         listed(packs, "or"));
  }

  const std::string_view kind = actions.empty() ? "command or pack" : "action, command or pack";
  for (const Words& more : {names_of(all_commands), library.names()})
    actions.insert(actions.end(), more.begin(), more.end());
  fail(Blame::command, "{}", unknown_name(kind, word, actions));
}

void dispatch(Words line) {
  const bool leads_with_option = !line.empty() && line[0].starts_with('-');
  const auto at = find_word(line, leads_with_option ? every_option() : Options());
  if (leads_with_option) check_leading_options(std::span(line).first(at.value_or(line.size())));
  if (!at) {
    without_word(line);
    return;
  }
  const std::string word = line[*at];
  Words rest = line;
  rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(*at));

  if (const Command* command = find_command(word)) {
    command->run(rest);
  } else if (reads_as_dice(word)) {
    roll_command(line);
  } else {
    dispatch_name(word, line, std::move(rest));
  }
}

}  // namespace murphy
