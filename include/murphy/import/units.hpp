#pragma once

#include "murphy/pack/unit.hpp"

namespace murphy {

/// Reads the sides and their units from any kind of file that a table may be in. A unit in a secret place is hidden.
/// Throws an Error that has a place.
UnitList read_units(std::string name, std::string_view bytes);

/// By the same rule as for a table's column: "Referee only", "GM notes".
bool is_secret_field(std::string_view heading);

}  // namespace murphy
