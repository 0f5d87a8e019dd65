// Which totals dice can come to, whatever their chances.
#pragma once

#include "murphy/chance/pool.hpp"

namespace murphy {

/// Throws an UnplacedError if so many pairs of numbers are too many to go through.
void afford_pairs(std::int64_t pairs);

/// Each number of one with each of the other. Throws an UnplacedError if they are too large or too scattered.
Ranges sums(const Ranges& a, const Ranges& b);

/// Throws an UnplacedError if they cannot be listed.
Ranges exact_totals(const Pool& pool);

/// The same where they can be listed, and otherwise a range that holds them all.
Ranges possible_totals(const Pool& pool);

}  // namespace murphy
