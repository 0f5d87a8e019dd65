#pragma once

#include <optional>
#include <string>

#include "murphy/cli/printer.hpp"
#include "murphy/game/game.hpp"

/// What the commands on a saved game share.
namespace murphy {

/// From --game, MURPHY_GAME or the default. The line need not have been parsed.
std::string game_path(const Words& line);

/// The rules of the saved game at hand, if there is one and it can be read.
std::optional<GameRules> rules_at_hand(const Words& line);

/// The options of every command on a saved game.
Options game_options();

/// Warns on stderr if the game ends in an unfinished record.
void warn_if_torn(const Game& game);

/// A record's events, after its remark for the referee.
std::vector<Event> events_of(Entry entry);

/// Prints a record that has just been saved. If that fails, the error says that it was saved all the same.
void print_saved(Entry entry, const GameRules& rules, const View& view);

}  // namespace murphy
