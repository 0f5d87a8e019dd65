#include "murphy/chance/cards.hpp"

#include <algorithm>
#include <array>

#include "murphy/base/names.hpp"

namespace murphy {
namespace {

constexpr std::array<std::string_view, 13> ranks = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> suits = {
    {{"C", "♣"}, {"D", "♦"}, {"H", "♥"}, {"S", "♠"}}};

}  // namespace

std::string card_name(std::string_view word) {
  word = trim(word);
  std::string rest(word);
  std::ranges::transform(rest, rest.begin(), ascii_upper);
  for (const auto& [letter, symbol] : suits) {
    if (!rest.ends_with(letter) && !rest.ends_with(symbol)) continue;
    rest.resize(rest.size() - (rest.ends_with(letter) ? letter : symbol).size());
    if (rest.ends_with('-')) rest.pop_back();
    if (rest == "T") rest = "10";
    if (std::ranges::find(ranks, rest) != ranks.end()) return rest.append(letter);
    break;
  }
  return std::string(word);
}

bool same_card(std::string_view a, std::string_view b) {
  return same_name(card_name(a), card_name(b));
}

Words standard_cards() {
  Words cards;
  for (const auto& suit : suits) {
    for (const auto rank : ranks) cards.push_back(std::string(rank).append(suit.first));
  }
  return cards;
}

Cards::Cards(const Words& names) {
  for (const std::string& name : names) add(name);
}

const std::string& Cards::at(std::size_t position) const {
  auto kind = kinds_.begin();
  for (; position >= kind->copies; ++kind) position -= kind->copies;
  return kind->name;
}

Words Cards::each_copy() const {
  Words names;
  for (const Kind& kind : kinds_) names.insert(names.end(), kind.copies, kind.name);
  return names;
}

std::size_t Cards::copies_of(std::string_view name) const {
  const auto kind = std::ranges::lower_bound(kinds_, name, {}, &Kind::name);
  return kind != kinds_.end() && kind->name == name ? kind->copies : 0;
}

void Cards::add(const std::string& name, std::size_t copies) {
  const bool comes_last = kinds_.empty() || kinds_.back().name < name;
  auto kind = comes_last ? kinds_.end() : std::ranges::lower_bound(kinds_, name, {}, &Kind::name);
  if (kind == kinds_.end() || kind->name != name) kind = kinds_.insert(kind, {name, 0});
  kind->copies += copies;
  size_ += copies;
}

bool Cards::remove(std::string_view name) {
  const auto kind = std::ranges::lower_bound(kinds_, name, {}, &Kind::name);
  if (kind == kinds_.end() || kind->name != name) return false;
  if (--kind->copies == 0) kinds_.erase(kind);
  --size_;
  return true;
}

}  // namespace murphy
