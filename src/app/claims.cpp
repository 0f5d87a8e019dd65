#include "claims.hpp"

namespace murphy {

void Claims::add(std::size_t taker, const Ranges& ranges, const Words& cards) {
  for (const std::string& card : cards) cards_.emplace(card, taker);
  Takers earlier;
  for (const Range range : unclaimed(ranges, earlier)) rolls_.emplace(range.high, Claim{range, taker});
}

Ranges Claims::unclaimed(const Ranges& ranges, Takers& takers) const {
  Ranges taken;
  for (const Range range : ranges) {
    for (auto at = rolls_.lower_bound(range.low); at != rolls_.end() && at->second.range.low <= range.high; ++at) {
      taken.push_back(at->second.range);
      takers.insert(at->second.taker);
    }
  }
  return difference(merged(ranges), merged(taken));
}

Words Claims::unclaimed(Words cards, Takers& takers) const {
  std::erase_if(cards, [&](const std::string& card) {
    const auto found = cards_.find(card);
    if (found != cards_.end()) takers.insert(found->second);
    return found != cards_.end();
  });
  return cards;
}

}  // namespace murphy
