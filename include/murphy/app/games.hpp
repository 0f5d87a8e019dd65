#pragma once

#include <optional>
#include <string>
#include <vector>

/// The games that have been played at one path, and replaced.
namespace murphy {

struct GameSummary {
  std::int64_t number = 0;  ///< 1 for the newest of the earlier ones, and 0 for the present one
  std::string path;
  std::string title;  ///< empty if it cannot be read
  std::optional<std::int64_t> turn;
};

std::vector<GameSummary> list_earlier_games(const std::string& path);
/// Gives the game that it has gone back to.
GameSummary resume_earlier_game(const std::string& path, std::int64_t number);

}  // namespace murphy
