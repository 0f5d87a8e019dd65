#include "murphy/expr/doubts.hpp"

#include <algorithm>

#include "murphy/base/error.hpp"
#include "murphy/chance/totals.hpp"
#include "murphy/expr/reach.hpp"

namespace murphy {
namespace {

using Doubts = std::vector<Doubt>;

std::size_t first_of(const std::string& text, std::initializer_list<std::string_view> parts) {
  std::size_t first = std::string::npos;
  for (const auto part : parts) first = std::min(first, text.find(part));
  return first;
}

/// True of 2d6<=7, since some totals match and some do not. The total of 10d6>=1 is no more of a question than its
/// count.
bool could_mean_total(const Pool& pool) {
  Pool added = pool;
  added.tally.reset();
  return !difference(possible_totals(added), {*pool.tally}).empty();
}

void doubt_pool(const Pool& pool, Doubts& doubts) {
  if (pool.count == 1 && std::max(pool.die.faces.size(), pool.die.symbols.size()) == 1)
    doubts.push_back(
        {phrase("{} is a die with one face. To look in a list, give it another name than d", pool.die.notation()),
         false});
  if (pool.is_plain() || !pool.die.symbols.empty()) return;
  const std::string written = pool.notation();
  const Ranges faces = pool.die.result_ranges();
  if (pool.tally && !pool.compounds && !pool.cancels && !pool.doubles && difference(faces, {*pool.tally}).empty()) {
    doubts.push_back(
        {phrase("{} counts the dice that match, and every face of a {} does. To compare the total, write {}", written,
                pool.die.notation(), pool.as_comparison()),
         could_mean_total(pool)});
  }
  if (pool.explode && intersection(faces, {*pool.explode}).empty()) {
    std::string meant = written;
    doubts.push_back(
        {phrase("in {} no face of a {} can explode. To count the dice that compound to that number, write {}", written,
                pool.die.notation(), meant.insert(meant.find('!'), "!"))});
  }
  if (pool.count == 1 && pool.modifiers.starts_with("!=") && !pool.tally)
    doubts.push_back(
        {phrase("{} explodes on that face. To ask whether the die differs from it, write ({}){}; to explode it, {}",
                written, pool.die.notation(), pool.modifiers, replaced(written, "!=", "!"))});
  if (pool.reroll && intersection(faces, {*pool.reroll}).empty())
    doubts.push_back(
        {phrase("in {} no face of a {} is rerolled. After < or >, the number itself does not count, so write <= or >= "
                "if it should",
                written, pool.die.notation())});
  const std::size_t keep = first_of(pool.modifiers, {"kh", "kl", "dh", "dl"});
  if (keep == std::string::npos || first_of(pool.modifiers.substr(keep), {"ro", "rr", "!"}) == std::string::npos)
    return;
  const std::size_t keep_end =
      std::min(pool.modifiers.find_first_not_of("0123456789", keep + 2), pool.modifiers.size());
  const std::size_t count = pool.tally ? pool.count_at : pool.modifiers.size();
  Pool ordered = pool;
  std::rotate(ordered.modifiers.begin() + static_cast<std::ptrdiff_t>(keep),
              ordered.modifiers.begin() + static_cast<std::ptrdiff_t>(keep_end),
              ordered.modifiers.begin() + static_cast<std::ptrdiff_t>(count));
  doubts.push_back(
      {phrase("in {} all the dice are rerolled or exploded before any is kept, whatever the order. To say so, write {}",
              written, ordered.notation()),
       false});
}

/// "10d6>=3" for "10d6+1>=4": a modifier on each die, and not on the total.
std::optional<std::string> as_count(const Expr& comparison) {
  const Expr& left = comparison.operands[0];
  const auto* target = comparison.operands[1].as<Expr::Number>();
  const bool modified = left.as<Expr::Chain>() != nullptr && left.operands.size() == 2 &&
                        left.operands[1].as<Expr::Number>() != nullptr && left.last_op() <= Op::subtract;
  const Pool* pool = (modified ? left.operands[0] : left).fixed_pool();
  if (pool == nullptr || pool->count < 2 || pool->tally || target == nullptr || comparison.last_op() == Op::unequal)
    return std::nullopt;
  const Op undo = left.last_op() == Op::add ? Op::subtract : Op::add;
  const std::int64_t each =
      modified ? calculate(undo, target->value, left.operands[1].as<Expr::Number>()->value) : target->value;
  if (!holds(pool->die.result_ranges(), each)) return std::nullopt;
  return phrase("{}{}{}", pool->notation(), sign_of(std::get<Op>(comparison.node)), each);
}

/// True if its left side stands in brackets, which is how to say that the total is meant.
bool is_bracketed(const Expr& comparison, std::string_view text) {
  return comparison.offset > 0 && comparison.offset < text.size() &&
         trim(text.substr(0, comparison.offset)).ends_with(')');
}

void doubt_comparison(const Expr& comparison, Op op, std::string_view text, Doubts& doubts) try {
  const auto left = reach(comparison.operands[0]);
  const auto right = reach(comparison.operands[1]);
  if (!left || !right || (left->front().low == left->back().high && right->front().low == right->back().high)) return;
  const std::int64_t lowest = calculate(op, left->front().low, right->back().high);
  const bool ordered = op != Op::equal && op != Op::unequal;
  if (ordered ? lowest != calculate(op, left->back().high, right->front().low) : !intersection(*left, *right).empty())
    return;
  const bool always = ordered ? lowest != 0 : op == Op::unequal;
  const auto count = as_count(comparison);
  doubts.push_back(
      {phrase(
           "this compares totals, and the answer is always {}{}", always ? "yes" : "no",
           count
               ? phrase(
                     ". To count the dice that match, write {}; to compare the total all the same, put it in brackets",
                     *count)
               : ""),
       count && !is_bracketed(comparison, text)});
} catch (const UnplacedError&) {
  return;  // the numbers are too large to say
}

/// In Foundry "1d6x+2" explodes, and here it multiplies by +2.
void doubt_times(const Expr& chain, std::string_view text, Doubts& doubts) {
  const auto& links = chain.as<Expr::Chain>()->links;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::size_t at = links[i].offset;
    const std::string_view rest = at < text.size() ? trim(text.substr(at + 1)) : "";
    if (rest.empty() || ascii_lower(text[at]) != 'x' || !is_one_of(rest[0], "+-") ||
        chain.operands[i].as<Expr::Dice>() == nullptr)
      continue;
    doubts.push_back({phrase("the x in {} multiplies. For dice that explode, write {}!{}", trim(text),
                             trim(text.substr(0, at)), rest)});
  }
}

}  // namespace

Doubts doubts_about(const Expr& expr, std::string_view text) {
  Doubts doubts;
  expr.walk([&](const Expr& part) {
    if (const Pool* pool = part.fixed_pool()) doubt_pool(*pool, doubts);
    if (part.as<Expr::Chain>() != nullptr) doubt_times(part, text, doubts);
    if (const Op* op = part.as<Op>(); op != nullptr && part.operands.size() == 2)
      doubt_comparison(part, *op, text, doubts);
  });
  return doubts;
}

}  // namespace murphy
