#pragma once

#include "murphy/engine/viewer.hpp"
#include "murphy/pack/pack.hpp"

namespace murphy {

/// A table as a deck to print and cut out, in HTML. Each row has as many cards as make its chance what it is with dice.
/// Throws an Error if that takes too many.
std::string cards_page(const Pack& pack, TableId table, const Viewer& viewer);

}  // namespace murphy
