#include "murphy/game/earlier_games.hpp"

#include <algorithm>

#include "murphy/base/folders.hpp"

namespace murphy {
namespace {

/// Each by its number, which rises with time.
std::map<std::int64_t, std::string, std::greater<>> kept_games(const std::string& path) {
  const std::string start = phrase("{}.old", file_name(path));
  const std::string folder(folder_of(path));
  std::map<std::int64_t, std::string, std::greater<>> games;
  for (const std::string& name : names_in_folder(folder.empty() ? "." : folder)) {
    const auto number =
        name == start ? 1
                      : (name.starts_with(start + "-") ? parse_number(name.substr(start.size() + 1)) : std::nullopt);
    if (number > 0 && number < limits::count && is_regular_file(folder + name)) games.emplace(*number, folder + name);
  }
  return games;
}

/// The caller holds its lock, so a command that was under way in it has finished.
void keep(const File& game) {
  remove_abandoned_draft(game.path());
  const std::string text = game.read_at(0, game.size());
  if (trim(text).empty()) return;
  if (!starts_as_game(trim(text)) && !text.starts_with(record_start))
    fail_openly(Blame::file, "{} is not a saved game, so it is not replaced", game.path());
  const auto games = kept_games(game.path());
  for (std::int64_t number = games.empty() ? 1 : games.begin()->first + 1;; ++number) {
    const std::string path = game.path() + (number == 1 ? ".old" : phrase(".old-{}", number));
    if (!path_exists(path) && create_file(path, text, false)) return;
  }
}

}  // namespace

Words earlier_games(const std::string& path) {
  Words files;
  for (auto& game : kept_games(path)) files.push_back(std::move(game.second));
  return files;
}

bool put_game(const std::string& path, std::string_view text, bool replace) {
  if (!path_exists(path) && create_file(path, text, false)) return true;
  if (!replace) return false;
  // A link that leads nowhere yet is in the way, and holds no game.
  if (!path_exists(path)) return create_file(path, text, true);
  const File old(GameFile::existing(path), File::Access::write, File::Locked{});
  keep(old);
  return create_file(path, text, true);
}

void resume_game(const std::string& path, std::int64_t number) {
  std::optional<File> present;
  if (path_exists(path)) present.emplace(GameFile::existing(path), File::Access::write, File::Locked{});
  const Words games = earlier_games(path);
  if (games.empty()) fail_openly(Blame::command, "there is no earlier game to go back to");
  if (number > std::ssize(games))
    fail_openly(Blame::command, "there is no game {}: the earlier games go up to {}", number, games.size());
  const std::string& wanted = games[static_cast<std::size_t>(number - 1)];
  const File earlier(wanted, File::Access::write, File::Locked{});
  const std::string text = earlier.read_at(0, earlier.size());
  if (!starts_as_game(trim(text))) fail_openly(Blame::file, "{} is not a saved game", wanted);
  if (present) keep(*present);
  if (!create_file(path, text, present.has_value()))
    fail_openly(Blame::file, "another game has just been started in {}", path);
  std::error_code ignored;  // it is then there twice
  std::filesystem::remove(as_path(wanted), ignored);
}

}  // namespace murphy
