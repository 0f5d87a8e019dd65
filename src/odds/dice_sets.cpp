#include "dice_sets.hpp"

#include <algorithm>
#include <cmath>

namespace murphy {
namespace {

Distribution settled_die(const Pool& pool, Budget& budget) {
  budget.spend(static_cast<double>(pool.die.sides) * 150);
  std::vector<std::int64_t> results = pool.die.results();
  std::ranges::sort(results);
  const auto rerolls = [&](std::int64_t result) { return pool.reroll && pool.reroll->holds(result); };
  const std::int64_t second_chances = pool.reroll_once ? std::ranges::count_if(results, rerolls) : 0;
  const std::int64_t first_chances = second_chances > 0 ? std::ssize(results) : 1;
  Distribution die;
  for (const std::int64_t result : results) {
    const std::int64_t weight = (rerolls(result) ? 0 : first_chances) + second_chances;
    if (weight == 0) continue;
    if (die.weights.empty() || die.weights.back().first != result) die.weights.emplace_back(result, 0);
    die.weights.back().second += weight;
  }
  die.total = die.resolved();
  return die;
}

/// The highest number at which a die's score can change.
std::int64_t last_change_of_score(const Pool& pool) {
  std::int64_t last = Range::open_low;
  for (const auto& range : {pool.tally, pool.cancels, pool.doubles}) {
    if (range) last = std::max(last, range->high == Range::open_high ? range->low : range->high);
  }
  return last;
}

/// A die that compounds shows its top face some number of times, and then another.
Distribution compounded(const Pool& pool, Distribution die, Budget& budget, bool scores_only) {
  if (!pool.explode->holds(die.weights.back().first)) return die;
  const std::int64_t top = die.weights.back().first;
  const Big top_weight = die.weights.back().second;
  die.weights.pop_back();
  const std::int64_t lowest = die.weights.front().first;
  const auto scores_alike_from = [&](std::int64_t tops) {
    return scores_only && pool.tally && top > 0 &&
           calculate(Op::add, calculate(Op::multiply, tops, top), lowest) > last_change_of_score(pool);
  };
  Big all = die.total;
  Big going_on = top_weight;
  std::int64_t depth = 1;
  for (; !scores_alike_from(depth) && going_on * one_in_negligible * pool.count >= all; ++depth) {
    budget.spend(die.size() * (400 + (10 * words_in(all))));
    all *= die.total;
    going_on *= top_weight;
  }
  std::map<std::int64_t, Big> weights;
  Big factor = all / die.total;
  for (std::int64_t tops = 0; tops < depth; ++tops, factor = factor * top_weight / die.total) {
    for (const auto& [result, weight] : die.weights)
      weights[calculate(Op::add, calculate(Op::multiply, tops, top), result)] += weight * factor;
  }
  if (scores_alike_from(depth)) weights[(depth * top) + lowest] += going_on;
  return Distribution::from(std::move(weights), all);
}

/// In how many ways, by weight, can the dice fall with no more than `most` on any face?
Big ways_with_at_most(const Group& group, std::int64_t most, const std::vector<std::vector<Big>>& choose) {
  const auto dice = static_cast<std::size_t>(group.count);
  std::vector<Big> ways(dice + 1);  // by how many dice the faces so far have taken
  ways[0] = 1;
  for (const auto& [result, weight] : group.results.weights) {
    for (std::size_t taken = dice; taken > 0; --taken) {
      Big power = 1;
      for (std::size_t here = 1; here <= std::min(taken, static_cast<std::size_t>(most)); ++here) {
        power *= weight;
        ways[taken] += ways[taken - here] * choose[taken][here] * power;
      }
    }
  }
  return ways[dice];
}

Distribution largest_set_of_alike(const Group& group, Budget& budget) {
  const auto dice = static_cast<double>(group.count);
  budget.spend(group.results.size() * dice * dice * dice / 3 * (150 + (dice * words_in(group.results.total) / 2)));
  std::vector<std::vector<Big>> choose = {{1}};
  while (std::ssize(choose) <= group.count) {
    std::vector<Big> row(choose.size() + 1, 1);
    for (std::size_t i = 1; i < choose.size(); ++i) row[i] = choose.back()[i - 1] + choose.back()[i];
    choose.push_back(std::move(row));
  }
  std::map<std::int64_t, Big> weights;
  Big smaller = 0;
  for (std::int64_t most = 0; most <= group.count; ++most) {
    Big ways = ways_with_at_most(group, most, choose);
    weights[most] = ways - smaller;
    smaller = std::move(ways);
  }
  return Distribution::from(std::move(weights), pow(group.results.total, static_cast<unsigned>(group.count)));
}

}  // namespace

Distribution results_of_one(const Pool& pool, Budget& budget, bool scores_only) {
  Distribution die = settled_die(pool, budget);
  return pool.compounds ? compounded(pool, std::move(die), budget, scores_only) : die;
}

DiceSets kept_sets(std::span<const Group> groups, const std::optional<Keep>& keep, Budget& budget) {
  std::int64_t dice = 0;
  for (const Group& group : groups) dice += group.count;
  const std::int64_t kept = keep ? keep->kept_of(dice) : dice;
  // The dice are added one by one, and only the best so far are remembered.
  DiceSets sets{{{{}, 1}}, 1};
  for (const Group& group : groups) {
    const double faces = group.results.size();
    const auto held = static_cast<double>(std::min(kept, group.count));
    budget.expect(std::exp(std::lgamma(held + faces) - std::lgamma(held + 1) - std::lgamma(faces)) * 2'000);
    for (std::int64_t die = 0; die < group.count; ++die) {
      budget.spend(static_cast<double>(sets.weights.size()) * faces *
                   (700 + (20 * static_cast<double>(kept)) + (4 * words_in(sets.total))));
      std::map<std::vector<std::int64_t>, Big> next;
      for (const auto& [set, ways] : sets.weights) {
        for (const auto& [result, weight] : group.results.weights) {
          std::vector<std::int64_t> with = set;
          with.insert(std::ranges::upper_bound(with, result), result);
          if (std::ssize(with) > kept) with.erase(keep->keeps_highest() ? with.begin() : with.end() - 1);
          next[std::move(with)] += ways * weight;
        }
      }
      sets = {std::move(next), sets.total * group.results.total};
    }
  }
  return sets;
}

Distribution largest_set(std::span<const Group> groups, const std::optional<Keep>& keep, Budget& budget) {
  if (groups.size() == 1 && !keep) return largest_set_of_alike(groups.front(), budget);
  const DiceSets sets = kept_sets(groups, keep, budget);
  std::map<std::int64_t, Big> weights;
  for (const auto& [set, ways] : sets.weights) {
    std::int64_t largest = 0;
    for (const std::int64_t result : set)
      largest = std::max<std::int64_t>(largest, std::ssize(std::ranges::equal_range(set, result)));
    weights[largest] += ways;
  }
  return Distribution::from(std::move(weights), sets.total);
}

Distribution stacked(const Pool& pool, Budget& budget) {
  const Distribution die = results_of_one(pool, budget);
  std::map<std::int64_t, Big> weights;
  if (pool.keep || pool.count == 0) {
    const DiceSets sets = kept_sets(std::array{Group{die, pool.count}}, pool.keep, budget);
    for (const auto& [set, ways] : sets.weights) weights[pool.die.stacked(set)] += ways;
    return Distribution::from(std::move(weights), sets.total);
  }
  const auto count = static_cast<unsigned>(pool.count);
  const double words = words_in(die.total) * std::log2(static_cast<double>(die.total) + 1) * count / 64;
  budget.spend((die.size() + count) * (500 + (words * words)));
  const std::int64_t top = pool.die.result_ranges().back().high;
  Big lower = 0;  // the weight of the faces so far
  for (const auto& [face, weight] : die.weights) {
    if (face == top) break;
    weights[face] = pow(lower + weight, count) - pow(lower, count);
    lower += weight;
  }
  const Big on_top = die.total - lower;
  Big choices = 1;
  for (unsigned tops = 1; tops <= count && on_top != 0; ++tops) {
    choices = choices * (count - tops + 1) / tops;
    if (lower != 0 || tops == count) weights[top + tops - 1] = choices * pow(on_top, tops) * pow(lower, count - tops);
  }
  return Distribution::from(std::move(weights), pow(die.total, count));
}

}  // namespace murphy
