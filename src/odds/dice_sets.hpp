#pragma once

#include "distribution.hpp"

/// The odds of which dice show, where their total is not enough and their order does not matter.
namespace murphy {

/// Some dice that are alike. Weights are over the die's results, before they are scored.
struct Group {
  Distribution results;
  std::int64_t count = 0;
};

/// Whole-number weights over one denominator, for each set of results in rising order.
struct DiceSets {
  std::map<std::vector<std::int64_t>, Big> weights;
  Big total = 1;
};

/// One die of a pool, once it has been rerolled and has compounded. Other explosions are left to the caller.
/// `scores_only` lets results that score alike for ever after be taken as one.
Distribution results_of_one(const Pool& pool, Budget& budget, bool scores_only = false);

DiceSets kept_sets(std::span<const Group> groups, const std::optional<Keep>& keep, Budget& budget);

/// How many dice the largest set of equal ones has.
Distribution largest_set(std::span<const Group> groups, const std::optional<Keep>& keep, Budget& budget);

/// What `Die::stacked` makes of the dice that a pool keeps.
Distribution stacked(const Pool& pool, Budget& budget);

}  // namespace murphy
