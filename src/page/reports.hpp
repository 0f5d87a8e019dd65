#pragma once

#include "replies.hpp"

namespace murphy {

/// What the referee can read of a game's past. Each opens the game for itself.

/// For "page/report", "page/players-report" and "page/side-report/SIDE". With "games/N/" after "page/", they are of
/// an earlier game.
bool is_report(std::string_view route);
Answer battle_report(const std::string& path, std::string_view route);

/// All of the referee's log, where a state has only the latest of it.
Answer whole_log(const std::string& path);
Answer earlier_games_answer(const std::string& path, const LiveGame& live);
/// The commands that undo would take back and that redo would bring back, in that order.
Answer history_answer(const LiveGame& live);

}  // namespace murphy
