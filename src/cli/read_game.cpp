// The commands that only read a saved game.
#include "murphy/cli/advice.hpp"

#include <thread>
#include "murphy/app/follower.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/cli/output.hpp"
#include "murphy/engine/sides.hpp"
#include "murphy/render/report.hpp"
#include "murphy/render/standing.hpp"

namespace murphy {
namespace {

void print_for_players(const View& view, const std::vector<PublicEntry>& entries, bool alone) {
  Printer printer(view, "", {}, print);
  LogPrinter(printer).write(entries, alone);
  printer.finish();
}

void print_for_referee(Invocation& call, const View& view, const Snapshot& snapshot, std::string_view title,
                       bool alone) {
  if (snapshot.warning) warn(*snapshot.warning, call);
  Printer printer(view, title, {1, seed_shown(view, call.game().seed(), !alone), 0}, print);
  LogPrinter(printer).write(snapshot.entries, alone);
  printer.finish();
}

Printer printer_for(const Standing& standing, std::string_view title, View view, Invocation& call) {
  if (view.format == Format::html) view.title = phrase("{}: {}", standing.title, lower(title));
  return {view, title, {1, seed_shown(view, call.game().seed(), false), standing.turn}, print};
}

/// For the referee's view or the players'.
template <class GameView>
void print_status(const GameView& game, const View& view, Invocation& call) {
  Printer printer = printer_for(game.standing, "Status", view, call);
  printer.write(std::array{caption_of(game.standing)});
  printer.write(game.status);
  printer.write(effects_in_words(game.standing, view.format));
  printer.finish();
}

/// `name` is that of a side or a unit, unless it is empty.
void print_units(const Standing& standing, const std::string& name, bool lost, const View& view, Invocation& call) {
  const std::vector<UnitView>& all = lost ? standing.lost_units : standing.units;
  const auto names_of_unit = [](const UnitView& unit) {
    return Words{unit.side, unit.name, phrase("{}:{}", unit.side, unit.name)};
  };
  Words offered = standing.sides;
  Words names = standing.sides;
  for (const UnitView& unit : all) {
    offered.push_back(unit.handle);
    std::ranges::move(names_of_unit(unit), std::back_inserter(names));
  }
  const auto meant = name_typed(name, names);
  if (!name.empty() && !meant && !names.empty())
    fail_openly(Blame::command, "{}", unknown_name("side or unit", name, offered));
  const auto is_meant = [&](const std::string& its) { return !meant || same_name(its, *meant); };
  std::vector<Event> units;
  for (const UnitView& unit : all) {
    if (std::ranges::any_of(names_of_unit(unit), is_meant)) units.push_back(unit_in_words(unit));
  }
  Printer printer = printer_for(standing, "Units", view, call);
  printer.write(units);
  printer.finish();
  if (units.empty())
    hint(lost ? "No unit has been lost."
              : "No named unit is in play. Start a game with --units FILE, or type: murphy unit add SIDE NAME KIND",
         call);
}

void wait_for_news() {
  constexpr std::chrono::milliseconds pause(50);
  std::this_thread::sleep_for(pause);
  if (is_closed(Stream::out)) throw ClosedPipe{};
}

/// Prints the log of one game and then whatever is added to it, until another game takes its place. Gives that news.
Follower::News follow_game(Follower& follower, OpenGame& game, const View& view, std::int64_t count) {
  const Snapshot so_far = game.log(view.viewer.is_referee() ? count : 1);
  follower.has_read(so_far.revision);
  Printer printer(view, game.pack().title, {1, seed_shown(view, game.seed(), false), 0}, print);
  LogPrinter log(printer);
  view.viewer.is_referee() ? log.write(so_far.entries)
                           : log.write(PlayersView(game, view.viewer).log(count, so_far.revision));
  printer.flush();
  for (;; wait_for_news()) {
    const auto news = follower.next();
    if (news && news->starts_over) return *news;
    for (const LogEntry& entry : news ? news->added.entries : std::vector<LogEntry>())
      view.viewer.is_referee() ? log.write(std::array{entry}) : log.write(std::array{heard_by(view.viewer, entry)});
    printer.flush();
  }
}

[[noreturn]] void follow(const std::string& path, const View& view, std::int64_t count) {
  Follower follower(path);
  for (std::optional<Follower::News> news = follower.next();; count = OpenGame::everything) {
    for (; !news || news->game == nullptr; news = follower.next()) wait_for_news();
    news = follow_game(follower, *news->game, view, count);
  }
}

}  // namespace

void status_command(Invocation& call, Usage& usage) {
  usage.groups = {{"Options", game_options()}};
  usage.run = [&call](const Parsed& parsed) {
    const View view = view_in_game(parsed, call);
    if (call.for_players()) return print_status(PlayersView(call.game(), view.viewer).view(), view, call);
    const RefereeView game = call.game().view();
    if (game.warning) warn(*game.warning, call);
    print_status(game, view, call);
  };
}

void units_command(Invocation& call, Usage& usage) {
  usage.words = any_number;
  usage.groups = {{"Options", options_named({"lost"}) + game_options()}};
  usage.suggest = [&call](std::size_t position, const std::string&) {
    return position == 0 ? call.game_forms().sides : Words();
  };
  usage.run = [&call](const Parsed& parsed) {
    const View view = view_in_game(parsed, call);
    print_units(call.for_players() ? PlayersView(call.game(), view.viewer).standing() : call.game().standing(),
                join(parsed.words, " "), parsed.has("lost"), view, call);
  };
}

void log_command(Invocation& call, Usage& usage) {
  usage.words = {0, 1};
  usage.groups = {{"Options", options_named({"last", "follow", "output"}) + game_options()}};
  usage.examples = {"murphy log --last --players", "murphy log -f markdown -o report.md",
                    "murphy log --follow --players"};
  usage.run = [&call](const Parsed& parsed) {
    if (!parsed.has("last")) Usage{"log", "[--last [N]]"}.check_words(parsed.words);
    const std::int64_t usual = parsed.has("last") ? 1 : OpenGame::everything;
    const std::int64_t count = parsed.words.empty() ? usual : whole_number(parsed.words[0], {1, limits::count}, "last");
    const View view = view_in_game(parsed, call);
    if (parsed.has("follow")) {
      if (view.format == Format::html) fail_openly(Blame::command, "a page has an end, so --follow cannot write html");
      if (call.dialogue() != nullptr)
        fail_openly(Blame::command, "--follow is for a second screen, and not for the prompt");
      call.game();
      follow(call.game_path(), view, count);
    }
    if (!parsed.has("last") && (view.format == Format::markdown || view.format == Format::html)) {
      if (const auto warning = view.viewer.is_referee() ? call.game().log(1).warning : std::nullopt)
        warn(*warning, call);
      return static_cast<void>(write_report(call.game(), view, print));
    }
    if (!view.viewer.is_referee())
      return print_for_players(view, PlayersView(call.game(), view.viewer).log(count), count == 1);
    const Snapshot log = call.game().log(count);
    const bool alone = count == 1 && !log.entries.empty();
    print_for_referee(call, view, log, alone ? log.entries.front().command : call.game().pack().title, alone);
  };
  let_save_output(call, usage, SavedFor::reading);
}

}  // namespace murphy
