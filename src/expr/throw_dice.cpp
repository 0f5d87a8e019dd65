// The part of an Evaluator that throws dice.
#include <algorithm>
#include <map>

#include "murphy/base/error.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/evaluate.hpp"
#include "murphy/expr/functions.hpp"

namespace murphy {

std::vector<std::int64_t> Evaluator::numbers(std::span<const Expr> operands) {
  std::vector<std::int64_t> values;
  values.reserve(operands.size());
  for (const Expr& operand : operands) values.push_back(number(operand));
  return values;
}

std::int64_t Evaluator::roll(const Expr& dice, Wanted wanted, Results* results) {
  const auto& term = std::get<Expr::Dice>(dice.node);
  if (term.members > 0) return roll_mixed(dice, wanted, results);
  return dice.operands.empty() ? throw_pool(*term.pool, wanted, results)
                               : throw_pool(resolve_pool(term, numbers(dice.operands)), wanted, results);
}

std::int64_t Evaluator::roll_mixed(const Expr& dice, Wanted wanted, Results* results) {
  struct Member {
    std::size_t term;
    std::size_t die;
  };
  const auto& term = std::get<Expr::Dice>(dice.node);
  if (term.pool->members && wanted == Wanted::total) {
    keep_within(limits::dice, thrown_ + term.pool->count);
    if (const auto total = dice_->called_total(*term.pool)) return *total;
  }
  Results all;
  std::vector<std::optional<Member>> sources;
  for (const Expr& member : std::span(dice.operands).first(term.members)) {
    if (!member.is_open_pool()) {
      all.push_back(number(member));
      sources.emplace_back();
      continue;
    }
    const std::size_t before = all.size();
    roll(member, wanted == Wanted::dice_in_order ? wanted : Wanted::dice, &all);
    for (std::size_t die = 0; die < all.size() - before; ++die) sources.emplace_back(Member{terms_, die});
  }
  const Pool rules = fill_blanks(term, numbers(std::span(dice.operands).subspan(term.members)));
  const std::vector<bool> kept = rules.kept_among(all);
  std::int64_t total = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!kept[i] && sources[i]) dice_->drop_die(terms_ - sources[i]->term, sources[i]->die);
    if (!kept[i]) continue;
    total = calculate(Op::add, total, rules.score(all[i]));
    if (results != nullptr) results->push_back(all[i]);
  }
  if (rules.members) dice_->end_mixed(rules);
  return total;
}

Value Evaluator::faces(const Expr& dice, Wanted wanted) {
  Results results;
  roll(dice, wanted, &results);
  const Words& symbols = std::get<Expr::Dice>(dice.node).pool->die.symbols;
  List shown;
  shown.reserve(results.size());
  for (const std::int64_t result : results)
    shown.push_back(symbols.empty() ? Value(result) : Value(symbols[static_cast<std::size_t>(result - 1)]));
  return Value(std::move(shown));
}

std::int64_t Evaluator::largest_set(const Expr& operand) {
  const Expr& dice = calls(operand, "faces") ? operand.operands[0] : operand;
  const Value all = dice.as<Expr::Dice>() != nullptr ? faces(dice, Wanted::dice) : items(operand);
  std::map<std::string, std::int64_t> counts;
  std::int64_t largest = 0;
  for (const Value& item : all.list())
    largest = std::max(largest, ++counts[item.is(Value::Kind::text) ? name_key(item.text()) : item.text()]);
  return largest;
}

std::int64_t Evaluator::stacked(const Expr& dice) {
  const auto& term = std::get<Expr::Dice>(dice.node);
  const Pool pool = dice.operands.empty() ? *term.pool : resolve_pool(term, numbers(dice.operands));
  Results results;
  throw_pool(pool, Wanted::dice, &results);
  return pool.die.stacked(results);
}

}  // namespace murphy
