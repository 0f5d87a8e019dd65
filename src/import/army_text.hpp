#pragma once

#include "imported.hpp"
#include "unit_file.hpp"

namespace murphy {

/// Reads one side's list as an army builder prints it: a unit is a line with its points, and the heading over it is its
/// kind. False, with nothing read, if the text is not such a list.
bool read_army_text(const Passage& text, UnitFile& file);

}  // namespace murphy
