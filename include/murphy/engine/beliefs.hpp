#pragma once

#include "murphy/engine/state.hpp"

namespace murphy {

/// A pack puts names and counts of units into its words and its saved values in ways that no filter could find. So
/// those from whom a unit is hidden have a game of their own, in which it is not there: their belief. It holds only the
/// saved values and the effects. The turn, the decks and the units that they know are the true ones.

/// The game as that viewer believes it to be. It still holds the secrets that have nothing to do with hidden units.
State as_known_to(const Viewer& viewer, const State& truth, const Pack& pack);

/// Lets the pack count again the units that the state's viewer knows, and say nothing.
void muster(State& state, const Pack& pack);

/// Those who need a game of their own before or after a move: all the players, and each side that has hidden units.
/// Empty if no unit is hidden.
std::vector<Viewer> believers_in(const State& before, const State& after);

/// A viewer's game has been played on from `before`. This brings it into line with where the true game now stands:
/// units that have come into view or gone from it, and the effects on them.
void reconcile(State& believed, const Viewer& viewer, const State& before, const State& after, const Pack& pack);

/// With "a unit" in place of each of these names.
std::string without_names(std::string text, const Words& names);
/// The same for all the words of a value. A list loses the items that are just such a name.
Value without_names(const Value& value, const Words& names);
Effect without_names(Effect effect, const Words& names);
/// A true effect, for a viewer who has not heard of it until now. Its words neither name nor count an unknown unit.
Effect as_first_seen(Effect effect, const Roster& known, const Words& unknown);
/// The names of the units that the roster's viewer does not know, unless he knows another of the same name.
Words unknown_names(const Roster& roster);

}  // namespace murphy
