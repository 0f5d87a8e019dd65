#include "murphy/chance/totals.hpp"

#include "murphy/base/error.hpp"

namespace murphy {
namespace {

std::int64_t add_bounds(std::int64_t a, std::int64_t b) {
  if (a == Range::open_high || b == Range::open_high) return Range::open_high;
  std::int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) throw UnplacedError("too large");
  return sum;
}

Ranges repeated(const Ranges& one, std::int64_t times) {
  if (times == 0) return {{0, 0}};
  const Ranges half = repeated(one, times / 2);
  const Ranges even = sums(half, half);
  return times % 2 == 0 ? even : sums(even, one);
}

Ranges scores(const Pool& pool, const Ranges& results) {
  if (!pool.tally) return results;
  // A score changes only at the end of one of these ranges.
  Ranges out;
  const auto try_result = [&](std::int64_t result) {
    if (holds(results, result)) out.push_back({pool.score(result), pool.score(result)});
  };
  for (const Range& range : results) try_result(range.low);
  for (const auto& range : {pool.tally, pool.cancels, pool.doubles}) {
    if (range && range->low != Range::open_low) try_result(range->low);
    if (range && range->high != Range::open_high) try_result(range->high + 1);
  }
  return merged(std::move(out));
}

Range score_of_one_counted(const Pool& pool) {
  return {pool.cancels ? -1 : 0, pool.doubles ? 2 : 1};
}

Range bounds_of_total(const Pool& pool) {
  const Ranges results = pool.settled_results();
  const Range each = pool.tally ? score_of_one_counted(pool) : Range{results.front().low, results.back().high};
  const std::int64_t dice = pool.kept();
  if (!pool.explode || (pool.tally && pool.compounds)) return {each.low * dice, each.high * dice};
  if (pool.keep && !pool.keep->drops && !pool.compounds)
    return {each.low * (each.low < 0 ? pool.keep->count : dice), each.high * (each.high > 0 ? pool.keep->count : dice)};
  return {each.low < 0 ? Range::open_low : each.low * dice, Range::open_high};
}

/// The total is least when every die shows its least, and most when every die shows its most.
Range bounds_of_mixed_total(const Pool& pool) {
  std::vector<std::int64_t> least;
  std::vector<std::int64_t> most;
  for (Pool member : *pool.members) {
    const auto dice = static_cast<std::size_t>(std::exchange(member.count, 1));
    const Range each = bounds_of_total(member);
    least.insert(least.end(), dice, each.low);
    most.insert(most.end(), dice, each.high);
  }
  if (pool.tally) {
    const Range each = score_of_one_counted(pool);
    const std::int64_t dice = pool.keep ? pool.keep->kept_of(std::ssize(least)) : std::ssize(least);
    return {each.low * dice, each.high * dice};
  }
  const auto total_of = [&](const std::vector<std::int64_t>& results) {
    const std::vector<bool> kept = pool.kept_among(results);
    std::int64_t total = 0;
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (kept[i] && (results[i] == Range::open_low || results[i] == Range::open_high)) return results[i];
      if (kept[i]) total += results[i];
    }
    return total;
  };
  return {total_of(least), total_of(most)};
}

}  // namespace

void afford_pairs(std::int64_t pairs) {
  constexpr std::int64_t most_pairs = 250'000;
  if (pairs > most_pairs) throw UnplacedError("too scattered");
}

Ranges sums(const Ranges& a, const Ranges& b) {
  afford_pairs(std::ssize(a) * std::ssize(b));
  Ranges out;
  for (const Range& x : a) {
    for (const Range& y : b) out.push_back({add_bounds(x.low, y.low), add_bounds(x.high, y.high)});
  }
  return merged(std::move(out));
}

Ranges exact_totals(const Pool& pool) {
  const Ranges results = pool.settled_results();
  const std::int64_t kept = pool.kept();
  const Ranges exploding = pool.explode ? intersection(results, {*pool.explode}) : Ranges();
  if (exploding.empty() || pool.count == 0) return repeated(scores(pool, results), kept);
  if (pool.compounds && pool.tally) throw UnplacedError("the scores depend on the explosions");
  if (pool.keep) throw UnplacedError("the dice kept depend on the explosions");

  constexpr std::int64_t explosions_followed = 64;
  Ranges extra = scores(pool, exploding);
  const bool rises = extra.back().high > 0;
  extra.push_back({0, 0});
  Ranges totals = sums(repeated(scores(pool, difference(results, exploding)), pool.count),
                       repeated(merged(std::move(extra)), explosions_followed));
  if (rises) totals.back().high = Range::open_high;
  return totals;
}

Ranges possible_totals(const Pool& pool) try {
  return pool.members ? Ranges{bounds_of_mixed_total(pool)} : exact_totals(pool);
} catch (const UnplacedError&) {
  return {bounds_of_total(pool)};
}

}  // namespace murphy
