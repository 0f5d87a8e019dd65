#pragma once

#include <optional>
#include <vector>

#include "murphy/pack/load.hpp"

/// The way back from a pack to a table file.
namespace murphy {

struct Exported {
  std::vector<Words> lines;  ///< of a spreadsheet. There are none if no row can be written in one
  Words omissions;           ///< a sentence for each table that has lost rows, or is left out
};

/// One table, as a house rule that replaces it; or else all of them, as a file that plays alone. `draft` is what the
/// pack was loaded from. If that has kept its file's cells, they stand in for a table that cannot be written cleanly.
Exported export_tables(const Pack& pack, const Draft& draft, std::optional<TableId> only);

/// A table as a form for house rules: it has every event column, and every row that has a roll or a card.
struct RuleSheet {
  struct Line {
    Words cells;
    bool needs_json = false;  ///< it does more than cells can say, so these are only its roll and its words
  };
  Words headings;
  std::vector<Line> lines;
};

/// Fails if no house rule can change that table.
RuleSheet sheet_of_table(const Table& table, const Draft& draft);

/// As a file of units, which reads back as the same units under those rules.
Exported export_units(std::span<const Unit> units, const UnitRules& rules);

}  // namespace murphy
