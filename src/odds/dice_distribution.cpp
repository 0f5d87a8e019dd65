#include <algorithm>
#include <array>

#include "dice_sets.hpp"
#include "distribution.hpp"
#include "murphy/base/limits.hpp"

namespace murphy {
namespace {

Distribution scored(const Distribution& results, const Pool& pool) {
  if (!pool.tally) return results;
  std::map<std::int64_t, Big> scores;
  for (const auto& [result, weight] : results.weights) scores[pool.score(result)] += weight;
  return Distribution::from(std::move(scores), results.total);
}

/// The total of the best dice of two groups that share no result, without listing any throws. For each result that
/// the worst die kept can show, the dice that beat it are summed freely, and the rest need only be counted.
class BestDice {
 public:
  BestDice(const Pool& pool, const Keep& keep, const std::array<Group, 2>& groups, Budget& budget)
      : pool_(&pool),
        budget_(&budget),
        highest_(keep.keeps_highest()),
        kept_(keep.kept_of(groups[0].count + groups[1].count)) {
    for (std::size_t g = 0; g < groups.size(); ++g) {
      sides_.at(g).count = groups.at(g).count;
      sides_.at(g).worse = groups.at(g).results.resolved();
      total_ *= pow(groups.at(g).results.total, static_cast<unsigned>(groups.at(g).count));
      if (groups.at(g).count == 0) continue;
      for (const auto& [result, weight] : groups.at(g).results.weights) faces_.push_back({result, weight, g});
    }
    std::ranges::sort(
        faces_, [&](const Face& a, const Face& b) { return highest_ ? a.result > b.result : a.result < b.result; });
  }

  Distribution distribution() {
    if (kept_ == 0) return {{{0, total_}}, total_};
    const auto faces = static_cast<double>(faces_.size());
    const auto kept = static_cast<double>(kept_);
    const double scores = pool_->tally ? 4 : faces;
    const double words = words_in(total_);
    budget_->spend(faces * (3000 + (kept * kept * (200 + (words * words)))));
    budget_->expect(faces * kept * (kept - 1) * scores / 4 * (400 + (words * words)));
    for (const Face& face : faces_) add_threshold(face);
    return Distribution::from(std::move(weights_), total_);
  }

 private:
  struct Face {
    std::int64_t result;
    Big weight;
    std::size_t group;
  };

  struct Side {
    std::int64_t count = 0;
    Big worse;                           // the weight of results beyond the threshold
    std::map<std::int64_t, Big> better;  // by score, the results that beat it
  };

  /// Entry j is the sum of j better dice of a side.
  std::vector<Distribution> better_sums(const Side& side) {
    std::vector<Distribution> sums = {Distribution::certain(0)};
    if (kept_ == 1 || side.better.empty()) return sums;
    Distribution one = Distribution::from(std::map(side.better), 1);
    one.total = one.resolved();
    for (std::int64_t j = 1; j < kept_ && j <= side.count; ++j)
      sums.push_back(combine(Op::add, sums.back(), one, *budget_));
    return sums;
  }

  /// Entry j is base^(count - j).
  [[nodiscard]] std::vector<Big> falling_powers(const Big& base, std::int64_t count) const {
    std::vector<Big> powers(static_cast<std::size_t>(std::min(kept_, count)) + 1);
    powers.back() = pow(base, static_cast<unsigned>(count - std::min(kept_, count)));
    for (std::size_t j = powers.size() - 1; j > 0; --j) powers[j - 1] = powers[j] * base;
    return powers;
  }

  void add_threshold(const Face& face) {
    Side& own = sides_.at(face.group);
    const Side& other = sides_.at(1 - face.group);
    const auto no_better = falling_powers(own.worse, own.count);
    own.worse -= face.weight;
    const auto own_worse = falling_powers(own.worse, own.count);
    const auto other_worse = falling_powers(other.worse, other.count);
    const auto own_sums = better_sums(own);
    const auto other_sums = better_sums(other);

    Big own_ways = 1;
    for (std::int64_t i = 0; i < std::ssize(own_sums) && i < own.count;
         own_ways = own_ways * (own.count - i) / (i + 1), ++i) {
      Big other_ways = 1;
      for (std::int64_t j = 0; j < std::ssize(other_sums) && i + j < kept_;
           other_ways = other_ways * (other.count - j) / (j + 1), ++j) {
        // Of this side's other dice, at least `equal` show the threshold: all throws, less those with too few.
        const std::int64_t equal = kept_ - i - j;
        if (equal > own.count - i) continue;
        Big enough = no_better[static_cast<std::size_t>(i)];
        Big ways = 1;
        for (std::int64_t c = 0; c < equal; ways = ways * face.weight * (own.count - i - c) / (c + 1), ++c) {
          enough -= ways * own_worse[static_cast<std::size_t>(i + c)];
        }
        const Big weight = enough * own_ways * other_ways * other_worse[static_cast<std::size_t>(j)];
        const Distribution& sum = own_sums[static_cast<std::size_t>(i)];
        add(j == 0 ? sum : combine(Op::add, sum, other_sums[static_cast<std::size_t>(j)], *budget_), weight,
            equal * pool_->score(face.result));
      }
    }
    own.better[pool_->score(face.result)] += face.weight;
  }

  void add(const Distribution& sums, const Big& factor, std::int64_t shift) {
    budget_->spend(sums.size() * (100 + (words_in(sums.total) * words_in(factor))));
    for (const auto& [sum, weight] : sums.weights) weights_[sum + shift] += weight * factor;
  }

  const Pool* pool_;
  Budget* budget_;
  bool highest_;
  std::int64_t kept_;
  std::array<Side, 2> sides_;
  std::vector<Face> faces_;  // best first
  Big total_ = 1;
  std::map<std::int64_t, Big> weights_;
};

/// For each number of explosions, in how many orders they can fall among the dice, until the rest is negligible.
std::vector<Big> explosion_orders(const Group& stopping, const Big& exploding, Budget& budget) {
  const Big whole = stopping.results.total + exploding;
  const auto dice = static_cast<unsigned>(stopping.count);
  budget.expect(stopping.results.size() * dice * printing_cost(words_in(whole) * dice / 16));
  Big all = pow(whole, dice);
  Big each = pow(stopping.results.total, dice);
  Big missing = all - each;
  std::vector<Big> orders = {1};
  for (std::int64_t k = 1; missing * one_in_negligible >= all; ++k) {
    budget.expect(static_cast<double>(k) * stopping.results.size() * printing_cost(words_in(all)));
    orders.push_back(orders.back() * (stopping.count + k - 1) / k);
    all *= whole;
    each *= exploding;
    missing = (missing * whole) - (orders.back() * each);
  }
  return orders;
}

/// Every die ends on a face that stops, whatever happened on the way. So a pool is its own number of stopping dice and
/// a varying number of exploding ones.
Distribution exploding_pool(const Pool& pool, const Range& explodes, const Distribution& die, Budget& budget) {
  std::array<Group, 2> groups;
  auto& [stopping, exploding] = groups;
  for (const auto& entry : die.weights)
    (explodes.holds(entry.first) ? exploding : stopping).results.weights.push_back(entry);
  for (Group& group : groups) group.results.total = group.results.resolved();
  stopping.count = pool.count;
  const std::vector<Big> orders = explosion_orders(stopping, exploding.results.total, budget);
  const auto most = std::ssize(orders) - 1;

  std::map<std::int64_t, Big> weights;
  const Distribution extra_die = scored(exploding.results, pool);
  Distribution part = Distribution::certain(0);
  for (const Big& ways : orders) {
    if (pool.keep) {
      part = BestDice(pool, *pool.keep, groups, budget).distribution();
    } else if (exploding.count > 0) {
      part = combine(Op::add, part, extra_die, budget);
    }
    const Big factor = ways * pow(die.total, static_cast<unsigned>(most - exploding.count++));
    budget.spend(part.size() * (200 + (words_in(factor) * words_in(part.total))));
    for (const auto& [value, weight] : part.weights) weights[value] += weight * factor;
  }
  Distribution result = Distribution::from(std::move(weights), pow(die.total, static_cast<unsigned>(most)));
  if (!pool.keep)
    result = combine(Op::add, result, repeated(scored(stopping.results, pool), pool.count, budget), budget);
  result.total = pow(die.total, static_cast<unsigned>(most + pool.count));
  return result;
}

std::vector<Group> members_of(const Expr& mixed, Budget& budget) {
  std::vector<Group> groups;
  for (const Expr& member : std::span(mixed.operands).first(mixed.as<Expr::Dice>()->members)) {
    if (member.is_open_pool() && !member.operands.empty()) Budget::refuse();
    const Pool* pool = member.is_open_pool() ? member.as<Expr::Dice>()->pool.get() : nullptr;
    groups.push_back(pool != nullptr ? Group{results_of_one(*pool, budget), pool->count}
                                     : Group{distribution_of(member, budget), 1});
  }
  return groups;
}

Distribution mixed_pool(const std::vector<Group>& groups, const Pool& rules, Budget& budget) {
  if (!rules.keep) {
    Distribution sum = Distribution::certain(0);
    for (const Group& group : groups)
      sum = combine(Op::add, sum, repeated(scored(group.results, rules), group.count, budget), budget);
    return sum;
  }
  const DiceSets sets = kept_sets(groups, rules.keep, budget);
  std::map<std::int64_t, Big> weights;
  for (const auto& [set, ways] : sets.weights) {
    std::int64_t total = 0;
    for (const std::int64_t result : set) total = calculate(Op::add, total, rules.score(result));
    weights[total] += ways;
  }
  return Distribution::from(std::move(weights), sets.total);
}

/// The total of a term, or else a pattern in it, once the parts that are rolled have their values.
Distribution of_term(const Expr& term, std::span<const std::int64_t> values, std::optional<Expr::Pattern> pattern,
                     Budget& budget) {
  const auto& dice = std::get<Expr::Dice>(term.node);
  if (dice.members > 0) {
    const Pool rules = fill_blanks(dice, values);
    return pattern ? largest_set(members_of(term, budget), rules.keep, budget)
                   : mixed_pool(members_of(term, budget), rules, budget);
  }
  const Pool pool = term.operands.empty() ? *dice.pool : resolve_pool(dice, values);
  if (!pattern) return distribution_of(pool, budget);
  if (pattern == Expr::Pattern::stacked) return stacked(pool, budget);
  if (pool.explode && !pool.compounds) Budget::refuse();
  return largest_set(std::array{Group{results_of_one(pool, budget), pool.count}}, pool.keep, budget);
}

/// A term whose count, sides or target are themselves rolled.
class Mixture {
 public:
  Mixture(const Expr& term, std::optional<Expr::Pattern> pattern, Budget& budget)
      : term_(&term), pattern_(pattern), budget_(&budget) {
    for (const Expr& operand : std::span(term.operands).subspan(term.as<Expr::Dice>()->members)) {
      operands_.push_back(distribution_of(operand, budget));
      operands_total_ *= operands_.back().total;
    }
    double cases = 1;
    for (const Distribution& operand : operands_) cases *= operand.size();
    budget.spend(cases * 2000);
    choose(1);
  }

  Distribution distribution() {
    std::map<std::int64_t, Big> weights;
    for (const auto& [part, weight] : parts_) {
      const Big factor = weight * (common_ / part.total);
      budget_->spend(part.size() * (200 + (words_in(factor) * words_in(part.total))));
      for (const auto& [value, ways] : part.weights) weights[value] += ways * factor;
    }
    return Distribution::from(std::move(weights), common_ * operands_total_);
  }

 private:
  void choose(const Big& weight) {
    if (chosen_.size() == operands_.size()) {
      parts_.emplace_back(of_term(*term_, chosen_, pattern_, *budget_), weight);
      common_ = lcm(common_, parts_.back().first.total);
      budget_->spend((parts_.back().first.size() * 200) + printing_cost(words_in(common_)));
      return;
    }
    // The largest case first: if any is past the budget, that one is.
    const auto& values = operands_[chosen_.size()].weights;
    for (std::size_t i = values.size(); i > 0; --i) {
      chosen_.push_back(values[i - 1].first);
      choose(weight * values[i - 1].second);
      chosen_.pop_back();
    }
  }

  const Expr* term_;
  std::optional<Expr::Pattern> pattern_;
  Budget* budget_;
  std::vector<Distribution> operands_;
  Big operands_total_ = 1;
  std::vector<std::int64_t> chosen_;
  std::vector<std::pair<Distribution, Big>> parts_;
  Big common_ = 1;
};

Distribution combine(const Expr::Chain::Link& link, const Distribution& a, const Distribution& b, Budget& budget) try {
  return combine(link.op, a, b, budget);
} catch (const UnplacedError& error) {
  throw UnplacedError(error.what(), link.offset);
}

}  // namespace

Distribution distribution_of(const Pool& pool, Budget& budget) {
  if (pool.count == 0) return Distribution::certain(0);
  const Distribution die = results_of_one(pool, budget, true);
  if (pool.explode && !pool.compounds) return exploding_pool(pool, *pool.explode, die, budget);
  if (!pool.keep || pool.kept() == pool.count) return repeated(scored(die, pool), pool.count, budget);
  return BestDice(pool, *pool.keep, {Group{die, pool.count}, Group{}}, budget).distribution();
}

Distribution distribution_of(const Expr& expr, Budget& budget) try {
  if (const auto* number = expr.as<Expr::Number>()) return Distribution::certain(number->value);
  if (const auto* dice = expr.as<Expr::Dice>()) {
    return expr.operands.empty() ? distribution_of(*dice->pool, budget)
                                 : Mixture(expr, std::nullopt, budget).distribution();
  }
  if (const auto* pattern = expr.as<Expr::Pattern>()) return Mixture(expr.operands[0], *pattern, budget).distribution();
  Distribution left = distribution_of(expr.operands[0], budget);
  if (const auto* chain = expr.as<Expr::Chain>()) {
    for (std::size_t i = 0; i < chain->links.size(); ++i)
      left = combine(chain->links[i], left, distribution_of(expr.operands[i + 1], budget), budget);
    return left;
  }
  const Distribution right =
      expr.operands.size() > 1 ? distribution_of(expr.operands[1], budget) : Distribution::certain(0);
  return combine(std::get<Op>(expr.node), left, right, budget);
} catch (const UnplacedError& error) {
  throw UnplacedError(error.what(), error.offset().value_or(expr.offset));
}

}  // namespace murphy
