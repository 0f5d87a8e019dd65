// The page's routes in a browser's worker. The games are files in memory, which data/web/worker.js keeps in step with
// the browser's store.
#include <filesystem>

#include "murphy/app/open_game.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/game/earlier_games.hpp"
#include "murphy/page/routes.hpp"

namespace murphy {
namespace {

using Answer = PageRoutes::Answer;

const std::string game_path = "murphy-game.jsonl";

Answer done() {
  return {200, "application/json", std::make_shared<const std::string>("{}")};
}

Answer whole_game() {
  const File file(GameFile::existing(game_path), File::Access::read);
  return {200, "application/jsonl", std::make_shared<const std::string>(file.read_at(0, file.size())), game_path};
}

/// The present game is replaced only by one that can be read from end to end.
Answer take_game(std::string_view text) {
  const std::string trial = "/tmp/that file";
  create_file(trial, text, true);
  try {
    OpenGame game(trial);
    game.log();
    game.view();
  } catch (const Error& error) {
    std::filesystem::remove(trial);
    return Answer::error(400, replaced(error.what(), trial, file_name(trial)));
  }
  std::filesystem::remove(trial);
  put_game(game_path, text, true);
  return done();
}

Answer delete_earlier_games() {
  for (const std::string& path : earlier_games(game_path)) std::filesystem::remove(path);
  return done();
}

Answer answer_in_browser(std::string_view route, std::string_view body, const Viewer& viewer) try {
  static PageRoutes routes(game_path, {});
  if (viewer.is_referee()) {
    if (route == "store/game") return whole_game();
    if (route == "store/open") return take_game(body);
    if (route == "store/delete-earlier") return delete_earlier_games();
  }
  const limits::Limit* limit = PageRoutes::needs_of(route).body;
  if (limit != nullptr && limit->exceeded_by(body.size())) return Answer::error(413, describe(*limit));
  return routes.answer(route, body, viewer);
} catch (const std::exception& error) {
  return Answer::error(500, viewer.is_referee() ? error.what() : "");
}

}  // namespace
}  // namespace murphy

/// `side` is null for the referee, and empty for all the players. The JSON that it gives lasts until the next call.
extern "C" const char* murphy_answer(const char* route, const char* body, const char* side) {
  using namespace murphy;
  static std::string json;
  const Answer answer = answer_in_browser(route, body, side == nullptr ? Viewer::referee() : Viewer::of_side(side));
  json = json_line([&](JsonWriter& out) {
    out.member("status", answer.status).member("type", answer.type).member("download", answer.download);
    out.member("body", *answer.body);
  });
  return json.c_str();
}
