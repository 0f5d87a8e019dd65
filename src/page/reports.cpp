#include "reports.hpp"

#include "murphy/app/games.hpp"
#include "murphy/app/given.hpp"
#include "murphy/game/earlier_games.hpp"
#include "murphy/render/report.hpp"

namespace murphy {
namespace {

constexpr std::string_view side_report = "side-report/";

/// "page/[games/N/]NAME".
struct ReportRoute {
  std::string_view game;
  std::string_view name;

  explicit ReportRoute(std::string_view route) {
    constexpr std::string_view folder = "page/";
    constexpr std::string_view games = "games/";
    if (!route.starts_with(folder)) return;
    name = route.substr(folder.size());
    const std::size_t slash = name.find('/', games.size());
    if (!name.starts_with(games) || slash == std::string_view::npos) return;
    game = name.substr(games.size(), slash - games.size());
    name.remove_prefix(slash + 1);
  }
};

void write_commands(JsonWriter& out, std::span<const LogEntry> entries) {
  out.each(entries, [&](const LogEntry& entry) {
    out.value([&] {
      std::vector<Event> news;
      std::ranges::copy_if(entry.events, std::back_inserter(news),
                           [](const Event& event) { return event.role == Role::news; });
      write_events(out.member("command", entry.command).key("events"), news, {1, std::nullopt, entry.turn});
    });
  });
}

}  // namespace

bool is_report(std::string_view route) {
  const std::string_view name = ReportRoute(route).name;
  return is_among(name, {"report", "players-report", "players-page"}) || name.starts_with(side_report);
}

Answer battle_report(const std::string& path, std::string_view route) {
  const auto [number, name] = ReportRoute(route);
  const Words earlier = number.empty() ? Words() : earlier_games(path);
  OpenGame game(number.empty() ? path
                               : earlier[static_cast<std::size_t>(whole_number(number, {1, std::ssize(earlier)}) - 1)]);
  Viewer viewer = name == "report" ? Viewer::referee() : Viewer::players();
  if (name.starts_with(side_report))
    viewer = game.viewer_called(Viewer::of_side(percent_decoded(name.substr(side_report.size()))));

  if (name == "players-page") {
    Answer page = text_answer("text/html",
                              write_report(game, {.format = Format::html, .viewer = viewer, .echoes_commands = false}));
    page.is_sheet = true;
    return page;
  }
  // Chromium blocks the download of a .md file over plain HTTP, and lets a .txt through.
  Answer report = text_answer(
      "text/plain", write_report(game, {.format = Format::markdown, .viewer = viewer, .echoes_commands = false}));
  std::string reader = viewer.side().empty() ? "players" : slug(viewer.side());
  if (reader.empty() || std::ranges::any_of(reader, [](char c) { return c < '-' || c > 'z'; })) reader = "side";
  report.download = viewer.is_referee() ? "battle-report.txt" : phrase("battle-report-{}.txt", reader);
  return report;
}

Answer whole_log(const std::string& path) {
  OpenGame game(path);
  ShownLog log(ShownLog::unlimited);
  for (const LogEntry& entry : game.log().entries) log.add(entry);
  return json_answer(200, [&](JsonWriter& out) { log.write(out, game.seed()); });
}

Answer earlier_games_answer(const std::string& path, const LiveGame& live) {
  return json_answer(200, [&](JsonWriter& out) {
    out.member("revision", live.revision()).key("games").each(list_earlier_games(path), [&](const GameSummary& game) {
      out.value([&] { out.member("number", game.number).member("title", game.title).member("turn", game.turn); });
    });
  });
}

Answer history_answer(const LiveGame& live) {
  constexpr std::size_t most = 20;
  return json_answer(200, [&](JsonWriter& out) {
    write_commands(out.member("revision", live.revision()).key("undo"), live.game().undoable(most));
    write_commands(out.key("redo"), live.game().redoable(most));
  });
}

}  // namespace murphy
