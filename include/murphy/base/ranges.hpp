#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace murphy {

/// The whole numbers from `low` to `high`, both included.
struct Range {
  static constexpr std::int64_t open_low = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int64_t open_high = std::numeric_limits<std::int64_t>::max();

  std::int64_t low = 0;
  std::int64_t high = 0;

  [[nodiscard]] bool holds(std::int64_t number) const { return low <= number && number <= high; }
  /// True of "96-00" and "8-0", whose zero stands for the die's highest face.
  [[nodiscard]] bool wraps() const { return high == 0 && low > 0; }
  bool operator==(const Range&) const = default;
};

using Ranges = std::vector<Range>;

/// Reads the roll of a row as people write it: "1-3", "01 to 03", "6+", "≤2", "1, 4-5", "-2 - -1".
std::optional<Ranges> parse_ranges(std::string_view text);

/// The numbers of "Natural 1", "nat 6" or "1 (unmodified)", which are for the bare dice. Nothing for any other roll.
std::optional<Ranges> parse_natural(std::string_view text);

/// True of "2-Jan" and "04/03/2026", which a spreadsheet makes of a range.
bool looks_like_date(std::string_view text);

bool holds(const Ranges& ranges, std::int64_t number);

/// For what comes from a table's rows, which are nearly always in order already.
template <class Item, class Key>
void put_in_order(std::vector<Item>& items, Key key) {
  if (!std::ranges::is_sorted(items, {}, key)) std::ranges::sort(items, {}, key);
}

/// Sorted, with ranges that touch or overlap made one. The next two functions take and give this form.
Ranges merged(Ranges ranges);
Ranges intersection(const Ranges& a, const Ranges& b);
Ranges difference(const Ranges& a, const Ranges& b);

/// "1-3, 6+", as parse_ranges reads it.
std::string to_text(const Ranges& ranges);

}  // namespace murphy
