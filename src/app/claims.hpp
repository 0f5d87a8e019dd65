#pragma once

#include <map>
#include <set>

#include "murphy/base/ranges.hpp"
#include "murphy/base/text.hpp"

namespace murphy {

/// Which of a house rule's rows has each roll or card. Where two of them name one, it is the first.
class Claims {
 public:
  using Takers = std::set<std::size_t>;

  void add(std::size_t taker, const Ranges& ranges, const Words& cards);

  /// Both give what is left, and add to `takers` those who have the rest.
  [[nodiscard]] Ranges unclaimed(const Ranges& ranges, Takers& takers) const;
  [[nodiscard]] Words unclaimed(Words cards, Takers& takers) const;

 private:
  struct Claim {
    Range range;
    std::size_t taker = 0;
  };

  std::map<std::int64_t, Claim> rolls_;  // by the highest of each
  std::map<std::string, std::size_t> cards_;
};

}  // namespace murphy
