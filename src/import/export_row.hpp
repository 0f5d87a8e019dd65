#pragma once

#include <map>

#include "murphy/pack/lenders.hpp"

namespace murphy {

/// A row of a pack, in the words of a table file.
struct RowCells {
  std::map<std::string, std::string, std::less<>> by_key;  ///< its words and its rule, under their JSON keys
  Words cells;                                             ///< those of a chart's row
  std::string obstacle;                                    ///< why it needs JSON, if it does
};

RowCells cells_of_row(const Json& row, const Json& table, Lenders& lenders);

/// A table may be written as just a list of them.
const std::vector<Json>& rows_in(const Json& table);

}  // namespace murphy
