#include <algorithm>

#include "dice_sets.hpp"
#include "distribution.hpp"
#include "fraction.hpp"
#include "murphy/engine/dice_roller.hpp"
#include "outcomes.hpp"

namespace murphy {
namespace {

void add_unresolved(Odds& odds, LineMaker& maker, const Big& weight) {
  if (weight != 0) odds.lines.push_back(maker.line(std::string(Odds::unresolved), weight));
}

/// The chance of each line when several different rows are rolled, by following every set of rows that can come first.
std::vector<Fraction> chances_among_different(const std::map<std::size_t, Big>& rows, std::int64_t wanted,
                                              const RowOutcomes& outcomes, Budget& budget) {
  std::vector<Fraction> chances(outcomes.lines.size());
  const auto alike = [&](const auto& row) { return row.second == rows.begin()->second; };
  if (wanted == std::ssize(rows) ||
      (outcomes.lines.size() == outcomes.line_of_row.size() && std::ranges::all_of(rows, alike))) {
    for (const auto& row : rows) chances[outcomes.line_of_row[row.first]] = Fraction(wanted, std::ssize(rows));
    return chances;
  }
  double work = 0;
  double sets_of_size = 1;
  for (std::int64_t size = 0; size < wanted; ++size) {
    work += sets_of_size * static_cast<double>(rows.size());
    sets_of_size *= static_cast<double>(std::ssize(rows) - size) / static_cast<double>(size + 1);
    budget.expect(work * 20'000);
  }

  std::map<std::vector<std::size_t>, Fraction> sets = {{{}, Fraction(1, 1)}};
  for (std::int64_t size = 0; size < wanted; ++size) {
    std::map<std::vector<std::size_t>, Fraction> larger;
    for (const auto& [set, chance] : sets) {
      Big left = 0;
      for (const auto& [row, weight] : rows) left += std::ranges::binary_search(set, row) ? Big(0) : weight;
      for (const auto& [row, weight] : rows) {
        if (std::ranges::binary_search(set, row)) continue;
        const Fraction next = chance * Fraction(weight, left);
        const std::size_t line = outcomes.line_of_row[row];
        if (std::ranges::none_of(set, [&](std::size_t had) { return outcomes.line_of_row[had] == line; }))
          chances[line] += next;
        budget.spend(2000 + (4 * printing_cost(words_in(chances[line].denominator()))));
        auto with_row = set;
        with_row.insert(std::ranges::upper_bound(with_row, row), row);
        larger[with_row] += next;
      }
    }
    sets = std::move(larger);
  }
  return chances;
}

/// Each way that the symbols can be tallied, those with most of the first symbol first.
Odds odds_of_symbols(const Expr& term, Budget& budget) {
  const Pool& pool = *term.as<Expr::Dice>()->pool;
  if (!term.operands.empty() || pool.explode) Budget::refuse();
  const DiceSets sets = kept_sets(std::array{Group{results_of_one(pool, budget), pool.count}}, std::nullopt, budget);
  LineMaker maker(sets.total);
  Odds odds;
  for (const auto& [set, ways] : sets.weights)
    odds.lines.push_back(maker.line(symbol_counts_text(pool.die.symbols, set), ways));
  return odds;
}

}  // namespace

Odds exact_odds(const Formula& dice, const Progress& progress) try {
  Budget budget(progress);
  if (dice.expr.gives_symbols()) return odds_of_symbols(dice.expr, budget);
  const Distribution distribution = distribution_of(dice.expr, budget);
  if (limits::exact_outcomes.exceeded_by(distribution.weights.size()))
    fail(Blame::command, {.message = describe(limits::exact_outcomes), .remedy = Remedy::estimate});
  budget.spend(distribution.size() * printing_cost(words_in(distribution.total)));
  LineMaker maker(distribution.total);
  Odds odds;
  odds.lines.reserve(distribution.weights.size() + 1);
  Big weighted_sum = 0;
  for (const auto& [total, weight] : distribution.weights) {
    const std::string answer = total != 0 ? "yes" : "no";
    odds.lines.push_back(maker.line(dice.expr.is_comparison() ? answer : std::to_string(total), weight));
    weighted_sum += weight * total;
  }
  if (dice.expr.is_comparison()) {
    std::ranges::reverse(odds.lines);
  } else {
    odds.totals = true;
    odds.mean = ratio(weighted_sum, distribution.resolved());
  }
  add_unresolved(odds, maker, distribution.total - distribution.resolved());
  return odds;
} catch (const UnplacedError& error) {
  fail_in_request(dice.text, error);
}

Odds exact_odds(const RowPicker& picker, std::int64_t different_rows, const Progress& progress) try {
  Budget budget(progress);
  const Distribution totals = distribution_of(picker.dice().expr, budget);
  const RowOutcomes outcomes(picker);
  std::vector<Big> weights(outcomes.lines.size());
  std::map<std::size_t, Big> first_rows;
  const Big cut_off = totals.total - totals.resolved();
  Big standing = totals.total;
  for (const auto& [total, weight] : totals.weights) {
    const auto landing = picker.land(total, picker.modifier());
    if (!landing) {
      standing -= weight;
      continue;
    }
    const auto lines = outcomes.lines_at(picker, landing->total, landing->row);
    const Segment segment =
        picker.table().rows[landing->row].is_natural ? Segment() : *picker.table().segment_at(landing->total);
    budget.spend(static_cast<double>((lines.size() * 100) + ((segment.last_row - segment.first_row) * 5)));
    for (const std::size_t line : lines) weights[line] += weight;
    if (different_rows > 1) first_rows[landing->row] += weight;
    if (different_rows > 1 && (lines.size() > 1 || cut_off != 0)) Budget::refuse();
  }
  if (standing == cut_off) fail_nothing_left(picker.table());
  const auto among = different_rows > 1 ? chances_among_different(first_rows, different_rows, outcomes, budget)
                                        : std::vector<Fraction>();

  LineMaker maker(standing);
  Odds odds;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    const Odds::Line& named = outcomes.lines[i];
    odds.lines.push_back(among.empty() ? maker.line(named.outcome, weights[i]) : among[i].as_line(named));
    odds.lines.back().title = named.title;
  }
  add_unresolved(odds, maker, cut_off);
  return odds;
} catch (const UnplacedError& error) {
  fail_in_request(picker.dice().text, error);
}

}  // namespace murphy
