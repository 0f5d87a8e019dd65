#pragma once

#include <cstdint>
#include <string>

#include "murphy/base/ranges.hpp"
#include "murphy/expr/expr.hpp"

namespace murphy {

/// How a total of a table's dice becomes the number of a row. Mostly it is that number, plus any modifier.
struct Scale {
  /// The top face of a d10 or a d100, where the table reads it as zero.
  std::int64_t zero_face = 0;
  /// 2 for a d66, whose modifier steps along its results: 16 and 1 make 21.
  int digits = 1;
  /// Where two dice are read apart, their total is the first times this, plus the second. A modifier goes on the first.
  std::int64_t pair_base = 0;

  /// For dice that are not the table's own.
  [[nodiscard]] Scale for_other(const Formula& dice) const;

  [[nodiscard]] std::int64_t number_for(std::int64_t total, std::int64_t modifier) const;
  /// The nearest number within the extent of a table's rows.
  [[nodiscard]] std::int64_t clamped(std::int64_t number, Range extent) const;
  /// The numbers for all these totals, which a modifier cannot take beyond the extent.
  [[nodiscard]] Ranges numbers_for(const Ranges& totals, std::int64_t modifier, Range extent) const;

  /// A row's numbers as a person would write them: "1-3", or "1-2;6" for two dice.
  [[nodiscard]] std::string text_of(const Ranges& numbers) const;
};

/// The 2 of "d6+2": what the dice add to their bare total.
std::int64_t number_added(const Formula& dice);

/// The die, if the dice are just one with nothing done to it.
const Die* single_die(const Formula& dice);

}  // namespace murphy
