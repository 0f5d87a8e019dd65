#pragma once

#include "imported.hpp"

namespace murphy {

/// A table that stands inside a row of another, as more of that row's words. What was secret still is.
PlacedLines as_parts(const ImportedTable& table);

/// The same on one line, for a cell.
std::string as_words(std::span<const PlacedLine> parts);

}  // namespace murphy
