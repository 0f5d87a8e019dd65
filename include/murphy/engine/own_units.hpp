#pragma once

#include "murphy/engine/roster.hpp"
#include "murphy/pack/pack.hpp"

/// The units that a pack brings with it, as the rows of a table. A game of that pack can have no others.
namespace murphy {

/// With its row's name and side, and its row's kind and fields where it has none. Throws an UnplacedError if the pack
/// cannot use it. A pack that has no units of its own checks only the fields that it reads.
Unit as_pack_has_it(Unit unit, const Pack& pack);

/// Adds the pack's own units to each side that has none.
void fill_empty_sides(Roster& roster, const Pack& pack);
/// For a game that began before its pack had units. Any others that the game has are left as they are.
void add_missing_own_units(Roster& roster, const Pack& pack);

}  // namespace murphy
