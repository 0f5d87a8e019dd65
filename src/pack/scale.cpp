#include "murphy/pack/scale.hpp"

#include <algorithm>

#include "murphy/base/text.hpp"

namespace murphy {
namespace {

/// Counts in sixes, with digits from 1 to 6. Only the first digit can run past those.
std::int64_t stepped(std::int64_t total, std::int64_t steps, int digits) {
  if (digits == 1) return calculate(Op::add, total, steps);
  const std::int64_t last = calculate(Op::add, (total % 10) - 1, steps);
  const std::int64_t carry = calculate(Op::divide_down, last, 6);
  return calculate(Op::add, calculate(Op::multiply, stepped(total / 10, carry, digits - 1), 10),
                   last - (6 * carry) + 1);
}

}  // namespace

std::int64_t number_added(const Formula& dice) {
  const auto* chain = dice.expr.as<Expr::Chain>();
  if (chain == nullptr || (dice.expr.last_op() != Op::add && dice.expr.last_op() != Op::subtract)) return 0;
  std::int64_t added = 0;
  for (std::size_t i = 0; i < dice.expr.operands.size(); ++i) {
    const Op op = i == 0 ? Op::add : chain->links[i - 1].op;
    const auto* number = dice.expr.operands[i].as<Expr::Number>();
    // In "2*d6+1" the 2 is part of the bare total.
    if (op != Op::add && op != Op::subtract) {
      added = 0;
    } else if (number != nullptr) {
      added = calculate(op, added, number->value);
    }
  }
  return added;
}

const Die* single_die(const Formula& dice) {
  const Pool* pool = dice.expr.fixed_pool();
  return pool != nullptr && pool->count == 1 && pool->is_plain() && pool->die.faces.empty() ? &pool->die : nullptr;
}

Scale Scale::for_other(const Formula& dice) const {
  const Die* die = single_die(dice);
  return die == nullptr ? Scale() : Scale{die->sides == zero_face ? zero_face : 0, die->digits};
}

std::int64_t Scale::number_for(std::int64_t total, std::int64_t modifier) const {
  if (zero_face != 0 && total == zero_face) total = 0;
  if (modifier == 0) return total;
  if (pair_base != 0) return calculate(Op::add, total, calculate(Op::multiply, modifier, pair_base));
  // Rules that say "add 10" to a d66 mean one more on its first die.
  return stepped(total, modifier, modifier % 10 == 0 ? 1 : digits);
}

std::int64_t Scale::clamped(std::int64_t number, Range extent) const {
  if (pair_base == 0) return std::clamp(number, extent.low, extent.high);
  const std::int64_t first = calculate(Op::divide_down, number, pair_base);
  return number + ((std::clamp(first, extent.low / pair_base, extent.high / pair_base) - first) * pair_base);
}

Ranges Scale::numbers_for(const Ranges& totals, std::int64_t modifier, Range extent) const {
  if (modifier == 0 && zero_face == 0) return totals;
  const auto number = [&](std::int64_t total) {
    if (modifier == 0) return number_for(total, 0);
    return clamped(total == Range::open_high ? total : number_for(total, modifier), extent);
  };
  const bool keeps_neighbours = zero_face == 0 && digits == 1;
  Ranges numbers;
  for (const Range& range : totals) {
    if (keeps_neighbours) numbers.push_back({number(range.low), number(range.high)});
    for (std::int64_t total = range.low; !keeps_neighbours && total <= range.high; ++total)
      numbers.push_back({number(total), number(total)});
  }
  return merged(std::move(numbers));
}

std::string Scale::text_of(const Ranges& numbers) const {
  if (pair_base == 0) return to_text(numbers);
  Ranges first;
  Ranges second;
  for (const Range& range : numbers) {
    first.push_back({range.low / pair_base, range.high / pair_base});
    second.push_back({range.low % pair_base, range.high % pair_base});
  }
  return to_text(merged(std::move(first))) + ";" + to_text(merged(std::move(second)));
}

}  // namespace murphy
