#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "murphy/base/ranges.hpp"
#include "murphy/base/text.hpp"

namespace murphy {

struct Die {
  std::int64_t sides = 6;
  int digits = 1;                   ///< 2 for a d66 and 3 for a d666, each digit a d6
  std::vector<std::int64_t> faces;  ///< empty where they are 1 to `sides`
  Words symbols;                    ///< if there are any, face n shows the nth, and is no number
  std::string name;                 ///< what follows the "d", where that is not the number of sides

  /// Everything that it can show, a repeated face as often as it is there.
  [[nodiscard]] std::vector<std::int64_t> results() const;
  /// The same, merged.
  [[nodiscard]] Ranges result_ranges() const;
  /// The highest of these results, and 1 more for each further one on the top face. 0 if there are none.
  [[nodiscard]] std::int64_t stacked(std::span<const std::int64_t> shown) const;
  /// "d6", "dF", "d[1,1,2]".
  [[nodiscard]] std::string notation() const;
  /// The face that shows this symbol.
  [[nodiscard]] std::optional<std::int64_t> face_called(std::string_view symbol) const;
  bool operator==(const Die&) const = default;
};

struct Keep {
  bool drops = false;  ///< `count` is the number of dice to drop, not to keep
  bool highest = true;
  std::int64_t count = 1;

  [[nodiscard]] bool keeps_highest() const { return highest != drops; }
  [[nodiscard]] std::int64_t kept_of(std::int64_t dice) const;
  bool operator==(const Keep&) const = default;
};

/// Some dice thrown together, and what is done with them: one term of dice notation.
struct Pool {
  std::int64_t count = 1;
  Die die;
  std::optional<Range> reroll;
  bool reroll_once = false;
  std::optional<Range> explode;
  bool compounds = false;  ///< an explosion adds to its die, instead of being a die of its own
  std::optional<Keep> keep;
  std::optional<Range> tally;    ///< count the dice that show these, instead of adding them
  std::optional<Range> cancels;  ///< in a count, each of these takes one away
  std::optional<Range> doubles;  ///< and each of these that matches counts twice
  std::string modifiers;         ///< all of the above as written
  std::size_t count_at = 0;      ///< where the count starts in that
  /// Of a mixed pool of fixed dice, such as `(d6,2d8)kh1`. They stand in place of `die`, and `count` is all their dice.
  std::shared_ptr<const std::vector<Pool>> members;

  [[nodiscard]] bool is_plain() const { return !reroll && !explode && !keep && !tally; }
  /// How many of its dice are kept, if none explodes.
  [[nodiscard]] std::int64_t kept() const { return keep ? keep->kept_of(count) : count; }
  [[nodiscard]] std::string notation() const;
  /// "(2d6)>=7" for "2d6>=7".
  [[nodiscard]] std::string as_comparison() const;
  /// Which of these results are kept. Of equal ones, the earlier are.
  [[nodiscard]] std::vector<bool> kept_among(std::span<const std::int64_t> results) const;
  /// The results that a die can be left with once it has been rerolled.
  [[nodiscard]] Ranges settled_results() const;
  /// What one kept die adds to the total.
  [[nodiscard]] std::int64_t score(std::int64_t result) const;
  /// Throws an UnplacedError if it could never stop; or, with `counts_too`, if it counts what no face shows.
  void check(bool counts_too) const;
  bool operator==(const Pool&) const = default;
};

/// True of the sizes of dice that people own.
constexpr bool is_common_die(std::int64_t sides) {
  return (sides >= 2 && sides <= 6) || sides == 8 || sides == 10 || sides == 12 || sides == 20 || sides == 100;
}

}  // namespace murphy
