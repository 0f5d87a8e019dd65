#include "murphy/odds/check_tables.hpp"

#include "distribution.hpp"
#include "murphy/expr/reach.hpp"
#include "murphy/pack/coverage.hpp"

namespace murphy {
namespace {

std::optional<Distribution> totals_within(Budget& budget, const Formula& dice) try {
  return distribution_of(dice.expr, budget);
} catch (const Error&) {
  return std::nullopt;
}

std::string share_of(Ranges ranges, const Scale& scale, const Distribution& totals) {
  if (scale.zero_face != 0 && holds(ranges, 0)) ranges.push_back({scale.zero_face, scale.zero_face});
  Big weight = 0;
  for (const Range& range : ranges) {
    auto entry = std::ranges::lower_bound(totals.weights, range.low, {}, &std::pair<std::int64_t, Big>::first);
    for (; entry != totals.weights.end() && entry->first <= range.high; ++entry) weight += entry->second;
  }
  return phrase("{:.3g}%", 100 * ratio(weight, totals.total));
}

void check_rolls(const Table& table, const Formula& dice, Budget& budget, Faults& faults) {
  std::optional<Distribution> chances;
  std::optional<Ranges> totals = reach(dice.expr);
  if (!totals) chances = totals_within(budget, dice);
  if (chances) {
    Ranges each;
    for (const auto& entry : chances->weights) each.push_back({entry.first, entry.first});
    totals = merged(std::move(each));
  }
  if (!totals) {
    faults.push_back(
        {table.offset,
         phrase("the totals of {} are too many to check for gaps; each is checked as it is rolled", dice.text),
         Severity::warning});
    return;
  }
  const Ranges left = table.scale.numbers_for(table.without_naturals(*totals, dice), 0, {});
  totals = table.scale.numbers_for(*totals, 0, {});
  // The table that a house rule changes has the rest of the rows.
  const auto troubles = gaps_and_overlaps(table, left, table.overlap, table.replaces.empty() ? table.gap : Gap::reroll);
  if (!troubles.empty() && !chances) chances = totals_within(budget, dice);
  for (const GapOrOverlap& trouble : troubles)
    faults.push_back(describe(table, trouble, chances ? share_of(trouble.totals, table.scale, *chances) : ""));
  for (const Row& row : table.rows) {
    const bool may_be_nearest = !row.ranges.empty() && (table.gap == Gap::down || table.gap == Gap::up);
    if (may_be_nearest || (row.is_natural && number_added(dice) != 0) || !intersection(row.ranges, *totals).empty() ||
        (row.ranges.empty() && !table.roll_columns.empty()))
      continue;
    const std::string why = row.ranges.empty() ? "a row with a weight of 0 is never rolled"
                                               : phrase("{} cannot reach row {} of table '{}' without a modifier",
                                                        dice.text, shortened(to_text(row.ranges)), table.name);
    faults.push_back({row.offset, why, Severity::warning});
  }
}

void check_table(const Table& table, Budget& budget, Faults& faults) try {
  table.dice ? check_rolls(table, *table.dice, budget, faults) : faults.push_back(missing_dice(table));
} catch (const UnplacedError& error) {
  faults.push_back({table.offset, error.what()});
}

}  // namespace

Faults check_tables(const Pack& pack) {
  Faults faults = pack.remarks;
  Budget budget;
  for (const Table& table : pack.tables) {
    faults.insert(faults.end(), table.faults.begin(), table.faults.end());
    faults.insert(faults.end(), table.reading.faults.begin(), table.reading.faults.end());
    if (table.is_deck || table.is_looked_up || !table.faults.empty()) continue;
    if (table.roll_columns.empty()) check_table(table, budget, faults);
    Table by_column = table.roll_columns.empty() ? Table() : table;
    for (const RollColumn& column : table.roll_columns) {
      by_column.name = phrase("{} ({})", table.name, column.heading);
      by_column.take_rolls(column);
      by_column.segments = segments_of(by_column.rows);
      check_table(by_column, budget, faults);
    }
  }
  return faults;
}

}  // namespace murphy
