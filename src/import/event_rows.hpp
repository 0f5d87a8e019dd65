#pragma once

#include "imported.hpp"

namespace murphy {

/// Gives a row the cells of its rule. Their comments go to its secret.
void add_rule(std::vector<RuleCell> cells, ImportedRow& row, ImportedTable& table);

/// The "rows" of an event table, which is left with none.
Json event_rows_json(ImportedTable& table, const std::function<Json(const ImportedRow&)>& start_row);

}  // namespace murphy
