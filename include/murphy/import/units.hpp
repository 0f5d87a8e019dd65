#pragma once

#include "murphy/pack/unit.hpp"

namespace murphy {

/// Reads the sides and their units from any kind of file that a table may be in, or that an army builder writes. A
/// `side` that is given has all the units. A unit in a secret place is hidden. Throws an Error that has a place.
UnitList read_units(std::string name, std::string_view bytes, const std::string& side = {});

/// One or more lists as the list of a game, in which no side has two units of one name.
UnitList joined(std::vector<UnitList> lists);

/// By the same rule as for a table's column: "Referee only", "GM notes".
bool is_secret_field(std::string_view heading);

}  // namespace murphy
