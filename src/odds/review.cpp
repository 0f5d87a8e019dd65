#include "murphy/odds/review.hpp"

#include "distribution.hpp"
#include "murphy/expr/reach.hpp"

namespace murphy {
namespace {

std::optional<Distribution> totals_within(Budget& budget, const Formula& dice) try {
  return distribution_of(dice.expr, budget);
} catch (const Error&) {
  return std::nullopt;
}

std::string share_of(const Ranges& ranges, const Distribution& totals) {
  Big weight = 0;
  for (const Range& range : ranges) {
    auto entry = std::ranges::lower_bound(totals.weights, range.low, {}, &std::pair<std::int64_t, Big>::first);
    for (; entry != totals.weights.end() && entry->first <= range.high; ++entry) weight += entry->second;
  }
  return phrase("{:.3g}%", 100 * ratio(weight, totals.total));
}

void review_rolls(const Table& table, const Formula& dice, Budget& budget, Findings& findings) {
  std::optional<Distribution> chances;
  std::optional<Ranges> totals = reach(dice.expr);
  if (!totals) chances = totals_within(budget, dice);
  if (chances) {
    Ranges each;
    for (const auto& entry : chances->weights) each.push_back({entry.first, entry.first});
    totals = merged(std::move(each));
  }
  if (!totals) {
    findings.push_back(
        {table.offset,
         phrase("the totals of {} are too many to check for gaps; each is checked as it is rolled", dice.text),
         Severity::warning});
    return;
  }
  const auto flaws = flaws_of(table, *totals, table.overlap, table.gap);
  if (!flaws.empty() && !chances) chances = totals_within(budget, dice);
  for (const Flaw& flaw : flaws)
    findings.push_back(describe(table, flaw, chances ? share_of(flaw.totals, *chances) : ""));
  for (const Row& row : table.rows) {
    if (!intersection(row.ranges, *totals).empty()) continue;
    const std::string why = row.ranges.empty() ? "a row with a weight of 0 is never rolled"
                                               : phrase("{} cannot reach row {} of table '{}' without a modifier",
                                                        dice.text, shortened(to_text(row.ranges)), table.name);
    findings.push_back({row.offset, why, Severity::warning});
  }
}

}  // namespace

Findings review(const Pack& pack) {
  Findings findings = pack.remarks;
  Budget budget;
  for (const Table& table : pack.tables) {
    findings.insert(findings.end(), table.faults.begin(), table.faults.end());
    if (table.is_deck || !table.faults.empty()) continue;
    try {
      if (!table.dice) throw Mistake(missing_dice(table));
      review_rolls(table, *table.dice, budget, findings);
    } catch (const Mistake& mistake) {
      findings.push_back({table.offset, mistake.what()});
    }
  }
  return findings;
}

}  // namespace murphy
