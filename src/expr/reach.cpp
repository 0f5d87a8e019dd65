#include "murphy/expr/reach.hpp"

#include "murphy/chance/totals.hpp"

namespace murphy {
namespace {

std::vector<std::int64_t> spelled_out(const Ranges& ranges) {
  std::vector<std::int64_t> numbers;
  for (const Range& range : ranges) {
    const std::int64_t span = calculate(Op::subtract, range.high, range.low);
    afford_pairs(calculate(Op::add, std::ssize(numbers), span));
    for (std::int64_t i = 0; i <= span; ++i) numbers.push_back(range.low + i);
  }
  return numbers;
}

Ranges combined(Op op, const Ranges& left, const Ranges& right) {
  if (op == Op::add) return sums(left, right);
  Ranges out;
  if (op == Op::subtract && right.back().high != Range::open_high) {
    for (const Range& range : right)
      out.push_back({calculate(Op::negate, range.high), calculate(Op::negate, range.low)});
    return sums(left, out);
  }
  const auto firsts = spelled_out(left);
  const auto seconds = spelled_out(right);
  afford_pairs(std::ssize(firsts) * std::ssize(seconds));
  for (const std::int64_t a : firsts) {
    for (const std::int64_t b : seconds) {
      const std::int64_t result = calculate(op, a, b);
      out.push_back({result, result});
    }
  }
  return merged(std::move(out));
}

Ranges totals_of(const Expr& expr) {
  if (const auto* number = expr.as<Expr::Number>()) return {{number->value, number->value}};
  if (const auto* dice = expr.as<Expr::Dice>(); dice != nullptr && expr.operands.empty())
    return exact_totals(*dice->pool);
  if (!expr.last_op() || expr.is_comparison()) throw UnplacedError("not known before rolling");
  Ranges totals = totals_of(expr.operands[0]);
  const auto* chain = expr.as<Expr::Chain>();
  if (chain == nullptr) return combined(std::get<Op>(expr.node), totals, {{0, 0}});
  for (std::size_t i = 0; i < chain->links.size(); ++i)
    totals = combined(chain->links[i].op, totals, totals_of(expr.operands[i + 1]));
  return totals;
}

}  // namespace

std::optional<Ranges> reach(const Expr& expr) try { return totals_of(expr); } catch (const UnplacedError&) {
  return std::nullopt;
}

}  // namespace murphy
