#pragma once

#include "chart.hpp"

namespace murphy {

/// What each column of a chart is. It holds rolls, the weight, a result or a secret, or only names the dice.
struct Layout {
  std::vector<std::size_t> rolls;  ///< several where the user is to choose one, such as a season
  std::optional<std::size_t> weight;
  std::vector<std::size_t> results;
  std::vector<std::size_t> secrets;

  /// A column with no numbers, whose heading says what dice are thrown for the rows as they stand.
  std::optional<std::size_t> names_dice;
  std::optional<std::size_t> likely_weight;  ///< where the chart is refused for want of knowing
  bool rolls_are_names = false;              ///< sets of faces such as "2 2", which are looked up and not rolled
  bool all_secret = false;                   ///< its only results are headed as secrets
  Purpose purpose = Purpose::rolls;
  Faults faults;  ///< errors where the chart is ambiguous, and warnings of a column that is passed over
};

/// What is known from outside the columns, such as dice that a title names.
enum class Thrown : std::uint8_t { unknown, dice, cards };

/// Rows are equally likely only if nothing in the chart speaks against it.
Layout layout_of(const Chart& chart, Thrown thrown);

}  // namespace murphy
