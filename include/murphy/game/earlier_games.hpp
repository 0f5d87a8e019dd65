#pragma once

#include "murphy/game/game_file.hpp"

/// A game that is replaced is kept beside the new one, as NAME.old, NAME.old-2 and so on.
namespace murphy {

/// Their files, newest first.
Words earlier_games(const std::string& path);

/// Makes that text the game at this path, and keeps the one that was there. Whenever it is killed, no game is lost:
/// at worst one is there twice. False if there is a game already and it is not to be replaced.
bool put_game(const std::string& path, std::string_view text, bool replace);

/// Goes back to one of the earlier games, by its place among them from 1, and keeps the present one in turn.
void resume_game(const std::string& path, std::int64_t number);

}  // namespace murphy
