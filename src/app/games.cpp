#include "murphy/app/games.hpp"

#include "murphy/game/earlier_games.hpp"

namespace murphy {
namespace {

GameSummary summary_of_game(std::int64_t number, const std::string& path) try {
  const GameFile::Known game = GameFile::glance_at(path);
  return {number, path, game.rules->pack.title, game.tip ? std::optional(game.tip->state.turn) : std::nullopt};
} catch (const Error&) {
  return {number, path};
}

}  // namespace

std::vector<GameSummary> list_earlier_games(const std::string& path) {
  std::vector<GameSummary> games;
  for (const std::string& file : earlier_games(path)) games.push_back(summary_of_game(std::ssize(games) + 1, file));
  return games;
}

GameSummary resume_earlier_game(const std::string& path, std::int64_t number) {
  resume_game(path, number);
  return summary_of_game(0, path);
}

}  // namespace murphy
