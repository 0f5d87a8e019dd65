#include "murphy/app/doubts.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/run_printer.hpp"
#include "murphy/expr/parse.hpp"

#include <algorithm>
#include <set>

namespace murphy {
namespace {

/// Rolls the lines of a file as they come, so that another program can talk to it through a pipe.
class LineRoller {
 public:
  LineRoller(Invocation& call, RollOf request, std::string path, bool repeats, Batch& batch, RunPrinter& runs)
      : call_(&call),
        request_(std::move(request)),
        path_(std::move(path)),
        repeats_(repeats),
        batch_(&batch),
        runs_(&runs) {}

  void roll_all() {
    if (std::exchange(read_, true)) {
      for (const auto& [number, line] : kept_) roll(number, line);
      return;
    }
    LineReader reader(path_);
    std::size_t kept_bytes = 0;
    while (const auto bytes = reader.next([&] { runs_->flush(); })) {
      const std::string line(trim(decode_source(path_, *bytes, reader.line_number()).text));
      if (line.empty() || line.starts_with('#')) continue;
      if (repeats_) kept_bytes += kept_.emplace_back(reader.line_number(), line).second.size() + 1;
      if (limits::repeated_lines.exceeded_by(kept_bytes))
        fail_openly(Blame::file, "{}", describe(limits::repeated_lines));
      roll(reader.line_number(), line);
    }
  }

 private:
  /// A slip is refused on whatever line it comes, but only the first lines are warned of.
  void check(const std::string& line) {
    constexpr std::size_t most_remembered = 1'000;
    if (seen_.contains(line)) return;
    request_.what = {line};
    const std::vector<Diagnostic> doubts = doubts_about(request_, call_->library());
    if (seen_.size() == most_remembered) return;
    seen_.insert(line);
    for (const Diagnostic& doubt : doubts) warn(doubt, *call_);
  }

  void roll(std::size_t number, const std::string& line) try {
    check(line);
    runs_->pass_on(batch_->roll(line));
  } catch (const Error& error) {
    std::vector<Diagnostic> diagnostics = error.diagnostics();
    for (Diagnostic& diagnostic : diagnostics) {
      if (!diagnostic.place) diagnostic.place = Place{"", 0, 1, shortened(line, 200), 0};
      if (!diagnostic.place->file.empty()) continue;
      diagnostic.place->file = path_ == "-" ? "stdin" : path_;
      diagnostic.place->line = number;
    }
    throw Error(error.blame(), std::move(diagnostics));
  }

  Invocation* call_;
  RollOf request_;
  std::string path_;
  bool repeats_;
  Batch* batch_;
  RunPrinter* runs_;
  std::vector<std::pair<std::size_t, std::string>> kept_;  // for the runs after the first
  std::set<std::string> seen_;
  bool read_ = false;
};

RollOf request_from(Words what, const Parsed& parsed, Invocation& call) {
  RollOf request = roll_of(std::move(what), parsed.options);
  request.units = units_from(parsed, call);
  tell_remarks(request.units, call);
  if (parsed.has("include")) request.includes = parsed.options.at("include");
  request.picks_at_random = picks_in(parsed.options);
  return request;
}

void roll_each(Invocation& call, const Parsed& parsed, const std::string& path) {
  Usage{"roll", "--each FILE"}.check_words(parsed.words);
  RunPrinter runs(call, parsed, "Rolls", true);
  if (parsed.has("game")) fail_openly(Blame::command, "--game does not go with --each");
  const RollOf request = request_from({}, parsed, call);
  Batch batch(request, call.library(), runs.luck(), runs.detail());
  LineRoller lines(call, request, path, parsed.has("count"), batch, runs);
  runs.print(batch, [&] { lines.roll_all(); });
}

void roll(Invocation& call, const Parsed& parsed) {
  constexpr std::array outside_game = {"no-log", "seed", "count", "each", "units", "picks", "include"};
  const bool is_at_table = call.has_person() && call.game_at_hand() != nullptr &&
                           std::ranges::none_of(outside_game, [&](const char* option) { return parsed.has(option); });
  const bool logs = parsed.has("log") || is_at_table;
  for (const char* option : {"secret", "to"}) {
    if (!logs && parsed.has(option))
      fail_openly(Blame::command, "--{} is for a roll that is recorded in the saved game, so add --log", option);
  }
  if (!logs) call.check_side();
  for (const char* option : outside_game) {
    if (logs && parsed.has(option)) fail_openly(Blame::command, "--{} does not go with 'roll --log'", option);
  }
  if (const auto path = text_in(parsed.options, "each")) return roll_each(call, parsed, *path);
  Usage{.command = "roll", .arguments = "WHAT...", .words = one_or_more}.check_words(parsed.words);
  RollOf request = request_from(join_dice(parsed.words, call), parsed, call);
  const auto tell_doubts = [&] {
    for (const Diagnostic& doubt : doubts_about(request, call.library(), logs)) warn(doubt, call);
  };
  if (logs) {
    play_and_print(call, parsed, Move(request));
    return tell_doubts();
  }
  const bool may_use_game = !request.units && request.includes.empty();
  const bool names_table = may_use_game && allow_tables_of_game(request.what, call);
  const bool uses_game = names_table || (may_use_game && !request.whom.empty() && call.game_at_hand() != nullptr);
  if (!uses_game && parsed.has("game"))
    fail_openly(Blame::command, "--game goes with roll only for one of the game's tables, with --for, or with --log");
  if (uses_game) call.library().use_game(call.game().rules());
  const auto spell = [&](const Offer& offer) {
    // Only a pack's table makes offers.
    const auto word = std::ranges::find_if(request.what, [](const std::string& each) { return !reads_as_dice(each); });
    return call.spelling_of(offer, call.library().select_to_roll(*word, request.includes).pack,
                            contains(*word, ":") ? word->substr(0, word->rfind(':')) : "");
  };
  RunPrinter runs(call, parsed, join(request.what, ", "), false, spell);
  Batch batch(request, call.library(), runs.luck(), runs.detail());
  if (uses_game) batch.use_game(call.game().pack(), call.game().state());
  tell_doubts();
  runs.print(batch, request.what.size() > 1 || request.tables.unique.value_or(1) > 1);
  if (batch.has_lost_changes())
    warn({.message = "this roll would have started or changed something, but the game is as it was",
          .severity = Severity::note,
          .remedy = Remedy::record_roll},
         call);
}

}  // namespace

Options table_options() {
  return options_named(
      {"mod", "column", "shift", "row", "using", "unique", "overlap", "gap", "columns", "expand", "from"});
}

bool is_bare_name(const std::string& word, Invocation& call) {
  return !starts_like_dice(word) && !call.library().names_source(word);
}

bool allow_tables_of_game(const Words& words, Invocation& call) {
  // In "club:weather", the first name may be that of a file in the game, and of nothing here.
  const auto may_be_games = [&](const std::string& word) {
    return is_bare_name(word, call) ||
           (contains(word, ":") && !contains(word, ".") && !call.library().has(word.substr(0, word.find(':'))));
  };
  if (std::ranges::none_of(words, may_be_games) || call.game_at_hand() == nullptr) return false;
  call.library().use_game(call.game().rules());
  return true;
}

Words join_dice(const Words& words, Invocation& call) {
  Words joined;
  for (const auto& word : words) {
    // "/notes/weather" starts like a division, and is a file.
    const bool is_path = contains(word, "/") && word.size() > 1 && call.library().has(word);
    // So that "10d6 4+" is told how to write a count.
    const bool is_target = &word == &words.back() && word.size() > 1 && word.ends_with('+') &&
                           parse_number(word.substr(0, word.size() - 1));
    if (!joined.empty() && !is_path && (is_target || continues_dice(joined.back(), word))) {
      joined.back().append(" ").append(trim(word));
    } else {
      joined.push_back(word);
    }
  }
  return joined;
}

Words sources_starting(const std::string& start, Invocation& call) {
  if (!contains(start, ":")) return call.pack_names();
  const std::string source = start.substr(0, start.rfind(':'));
  Words tables;
  for (const Table& table : call.pack(source).named_tables()) {
    if (!table.name.empty()) tables.push_back(phrase("{}:{}", source, table.name));
  }
  return tables;
}

void roll_command(Invocation& call, Usage& usage) {
  usage.summary +=
      "\nDice: 3d6, d66, d%, 4dF, dAv, d[1,1,2]; + - * / ( ); min max abs ceil floor round; keep and drop (kh kl dh "
      "dl); "
      "reroll (ro rr); explode (!) and compound (!!); count (10d6>=4, and f1 or t6 after it); compare ((2d6)>=7); "
      "mix ((d6,d8)kh1); symbols (3d[hit,miss]); sets (matching(5d6)); stacked(5d6). Put quotes round any with ( ) [ ] "
      "< > * or !";
  usage.words = any_number;
  usage.groups = {{"Options", run_options() + options_named({"for", "label", "sort", "tally", "each", "log", "no-log",
                                                             "secret", "to", "game"})},
                  {"For a table", table_options() + options_named({"units", "picks", "include"})}};
  usage.examples = {"murphy roll 2d6+1 d20", R"(murphy roll "10d6>=4" -n 5)", "murphy roll notes.md:weather --mod +1"};
  usage.suggest = [&call](std::size_t, const std::string& start) { return sources_starting(start, call); };
  usage.run = [&call](const Parsed& parsed) { roll(call, parsed); };
}

}  // namespace murphy
