#pragma once

#include <cstdint>
#include <string>

namespace murphy {

struct Repaired {
  std::int64_t lines_cut = 0;
  std::int64_t records_lost = 0;  ///< before the last sound one, so only the log and `undo` lack them
  bool rules_changed = false;     ///< the first line was not as it was saved, but loads, and has been accepted
  std::string kept_in;            ///< the file that holds what was cut; empty if nothing was
  std::int64_t turn = 0;          ///< at which the game goes on
  bool rewritten = false;         ///< false if it was sound and tidy already
};

/// Rewrites a damaged game with every record that is sound, so that play goes on from the last of them. One damaged
/// record before that costs only a place in the log, where a stand-in says so. Several in a row may also cost those
/// that follow them, up to the next with the whole state.
Repaired repair_game(const std::string& path);

}  // namespace murphy
