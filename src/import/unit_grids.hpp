#pragma once

#include "grid.hpp"
#include "unit_file.hpp"

namespace murphy {

/// The grids in a file of units, whatever its kind. The file's source has its name, and is given its text. An army
/// builder's list has no grids: its units are added to the file at once.
std::vector<Grid> unit_grids(std::string_view bytes, UnitFile& file);

}  // namespace murphy
