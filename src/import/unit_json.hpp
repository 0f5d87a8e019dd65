#pragma once

#include "grid.hpp"
#include "murphy/base/json.hpp"
#include "unit_file.hpp"

namespace murphy {

/// A list of objects, an object that holds such lists, or the tables of a pack that `import` has made from a file of
/// units.
std::vector<Grid> json_unit_grids(const Json& json, UnitFile& file);

}  // namespace murphy
