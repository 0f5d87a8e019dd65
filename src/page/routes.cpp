#include "murphy/page/routes.hpp"

#include <algorithm>

#include "form_json.hpp"
#include "live_game.hpp"
#include "murphy/app/doubts.hpp"
#include "murphy/app/last_secret.hpp"
#include "murphy/app/odds.hpp"
#include "murphy/base/system.hpp"
#include "murphy/page/posted.hpp"
#include "murphy/render/pack_sheets.hpp"
#include "murphy/render/printer.hpp"
#include "replies.hpp"

namespace murphy {
namespace {

constexpr auto page_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/page.inc"
});

Answer answer_of(std::string_view type, std::string body) {
  return {200, phrase("{}; charset=utf-8", type), std::make_shared<const std::string>(std::move(body))};
}

Answer page_file(std::string_view route, const Viewer& viewer) {
  constexpr std::string_view folder = "page/";
  std::string_view name = route.starts_with(folder) && !route.ends_with(".html") ? route.substr(folder.size()) : "";
  if (route.empty()) name = viewer.is_referee() ? "referee.html" : "players.html";
  const auto file = std::ranges::find(page_files, name, &decltype(page_files)::value_type::first);
  if (file == page_files.end()) return Answer::error(404, "there is no such route");
  std::string_view type = name.ends_with(".js") ? "text/javascript" : "image/svg+xml";
  if (name.ends_with(".html") || name.ends_with(".css")) type = name.ends_with(".css") ? "text/css" : "text/html";
  return answer_of(type, std::string(file->second));
}

Answer describe_setup(const Shelves& shelves, std::string_view body) {
  const Posted posted(body, {"pack", "file"});
  Library library(posted.with_uploads(shelves));
  const Pack& pack = library.load(posted.pack_name());
  return json_answer(200, [&](JsonWriter& out) { write_setup(out, pack); });
}

Answer work_out_odds(const std::string& path, const Shelves& shelves, std::string_view body, const Progress& progress) {
  const Posted posted(body, {"action", "args", "trials"});
  OpenGame game(path);
  Library library(shelves);
  library.use_game(game.rules());
  const Request request = posted.request(game.pack());
  const auto* move = std::get_if<Move>(&request);
  const auto* act = std::get_if<Act>(move);
  const auto* roll = std::get_if<RollOf>(move);
  if (act == nullptr && roll == nullptr)
    fail(Blame::command, "there are odds only for dice, a table, or an action of the pack");
  if (roll != nullptr) refuse_slips(*roll, library);
  const OddsOf wanted{act != nullptr ? OddsOf::What(game.situation(*act)) : *roll,
                      posted.number("trials", {1, limits::count}), fresh_seed()};
  return answer_for(work_out(wanted, library, progress), act != nullptr ? act->action : roll->what.front());
}

/// With the revision at which to tell it, so that no newer secret is told in its place.
Answer quote_last_secret(const std::string& path, const Shelves& shelves, const LiveGame& live) {
  Library library(shelves);
  std::vector<Event> events;
  std::ranges::transform(last_secret_as_told(path, library), std::back_inserter(events), as_event);
  return json_answer(200, [&](JsonWriter& out) {
    write_events(out.member("revision", live.revision()).key("events"), events, {1, std::nullopt, live.game().turn()});
  });
}

Answer battle_report(const std::string& path, const Viewer& viewer) {
  OpenGame game(path);
  Printer printer({Format::markdown, {}, viewer}, game.pack().title, {1, game.seed(), 0});
  viewer.is_referee() ? LogPrinter(printer).write(game.log().entries)
                      : LogPrinter(printer).write(PlayersView(game, viewer).log());
  printer.finish();
  Answer report = answer_of("text/markdown", printer.take_text());
  report.download = viewer.is_referee() ? "battle-report.md" : "battle-report-players.md";
  return report;
}

}  // namespace

PageRoutes::PageRoutes(std::string game_path, const Shelves& shelves, Watcher watcher)
    : path_(std::move(game_path)), shelves_{.here = shelves.here, .folders = shelves.folders, .takes_paths = false} {
  Library library(shelves_);
  live_ = std::make_unique<LiveGame>(path_, packs_on(library), std::move(watcher));
}

PageRoutes::~PageRoutes() = default;

PageRoutes::Needs PageRoutes::needs_of(std::string_view route) {
  using Pace = Needs::Pace;
  if (route == "play") return {Pace::in_turn, &limits::request_bytes};
  if (is_among(route, {"page/new", "page/setup"})) return {Pace::in_turn, &limits::upload_bytes};
  if (route == "page/odds") return {Pace::slow, &limits::request_bytes};
  if (is_among(route, {"page/report", "page/players-report"})) return {Pace::slow};
  return {is_among(route, {"state", "page/sheet", "page/players-state", "page/last-secret"}) ? Pace::in_turn
                                                                                             : Pace::at_once};
}

void PageRoutes::refresh() {
  live_->refresh();
}

Answer PageRoutes::answer(std::string_view route, std::string_view body, const Viewer& viewer,
                          const Progress& progress) try {
  const Needs needs = needs_of(route);
  if (needs.body != nullptr && !viewer.is_referee()) return Answer::error(403, "only the referee can do this");
  if (needs.pace == Needs::Pace::in_turn) refresh();
  return viewer.is_referee() ? answer_referee(route, body, progress) : answer_anyone(route, viewer);
} catch (const Error& error) {
  return viewer.is_referee() ? answer_for(error) : Answer::error(404, "there is no game to show");
} catch (const std::exception& error) {
  return Answer::error(500, viewer.is_referee() ? error.what() : "");
}

Answer PageRoutes::answer_referee(std::string_view route, std::string_view body, const Progress& progress) {
  if (route == "play") return play(body);
  if (route == "page/new") return start(body);
  if (route == "page/setup") return describe_setup(shelves_, body);
  if (route == "page/odds") return work_out_odds(path_, shelves_, body, progress);
  if (route == "page/last-secret") return quote_last_secret(path_, shelves_, *live_);
  if (route == "page/report") return battle_report(path_, Viewer::referee());
  if (route == "page/players-report") return battle_report(path_, Viewer::players());
  if (route == "page/players-state") return answer_anyone("state", Viewer::players());
  return answer_anyone(route, Viewer::referee());
}

Answer PageRoutes::answer_anyone(std::string_view route, const Viewer& viewer) {
  if (route == "state") return {200, "application/json", live_->state(viewer)};
  if (route == "page/ping") return {204, "", std::make_shared<const std::string>()};
  if (route != "page/sheet") return page_file(route, viewer);
  const Pack& pack = live_->game().pack();
  Answer sheet = answer_of(
      "text/html",
      sheet_text(viewer.is_referee() ? rules_sheet(pack, {}) : rules_sheet(PublicPack(pack), {}), Format::html, {}));
  sheet.is_sheet = true;
  return sheet;
}

Answer PageRoutes::play(std::string_view body) {
  const Posted posted(body, {"action", "args", "dice", "cards", "revision", "replies"});
  const auto expected = posted.number("revision", {0, Range::open_high});
  OpenGame& game = live_->game();
  const std::int64_t seed = game.seed();
  // A second tap must hear that it is stale, even if its move would now be a mistake.
  if (expected && *expected != live_->revision()) return answer_for(Stale{}, seed, *live_);
  Library library(shelves_);
  const Reply reply = game.play(posted.request(game.pack()), posted.answers(), library,
                                expected ? std::optional(live_->revision_in_file()) : std::nullopt);
  refresh();
  return answer_for(reply, seed, *live_);
}

Answer PageRoutes::start(std::string_view body) {
  const Posted posted(body, {"pack", "file", "units", "args", "replace", "dice", "cards", "revision", "replies"});
  if (posted.number("revision", {0, Range::open_high}).value_or(live_->revision()) != live_->revision())
    return answer_for(Stale{}, 0, *live_);
  Library library(posted.with_uploads(shelves_));
  const NewGame request = posted.new_game(library, fresh_seed());
  const Reply reply = start_game(request, path_, posted.answers(), library);
  refresh();
  return answer_for(reply, request.seed, *live_);
}

}  // namespace murphy
