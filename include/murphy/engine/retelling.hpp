#pragma once

#include <functional>

#include "murphy/engine/event.hpp"
#include "murphy/engine/script.hpp"
#include "murphy/engine/state.hpp"

namespace murphy {

/// Telling a move to those from whom some units are hidden. It is played once more in the game as they believe it to be
/// (beliefs.hpp), with the luck that it truly had (script.hpp). So they hear what they would have heard if those units
/// were not there, and nothing that they hear is worked out from one.

/// What a move came to in the true game.
struct TrueMove {
  const Pack& pack;
  const Script& script;
  const State& before;
  const State* after = nullptr;  ///< null if it has stopped at a question
  Words arguments;               ///< what was typed for it, since that may name a hidden unit
  /// Plays it again. It may throw.
  std::function<void(Chance&, Events&, State&)> play;
};

struct Retold {
  std::vector<Event> events;  ///< some may be for the referee, or for another side
  State state;
  /// If not, the move could not be followed without the hidden units, and its last event says to ask the referee.
  bool is_whole = true;
};

/// Nothing if no unit is hidden from that viewer, who then hears the true events.
std::optional<Retold> retell(const TrueMove& move, const Viewer& viewer);

}  // namespace murphy
