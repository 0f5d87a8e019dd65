#include "murphy/engine/drawn_rows.hpp"

#include <algorithm>
#include <numeric>

#include "murphy/base/names.hpp"
#include "murphy/engine/dice_roller.hpp"
#include "murphy/engine/row_picker.hpp"

namespace murphy {

namespace {

/// Shows every throw of some dice in turn, as the wheels of an odometer show every number.
class Odometer final : public NoChance {
 public:
  /// False once it has come round.
  bool turn() {
    while (!wheels_.empty() && ++wheels_.back().shown == wheels_.back().sides) wheels_.pop_back();
    read_ = 0;
    return !wheels_.empty();
  }
  /// How many throws are as likely, together, as certainty.
  [[nodiscard]] std::int64_t odds_against() const {
    std::int64_t ways = 1;
    for (const Wheel& wheel : wheels_) keep_within(limits::deck_throws, ways *= wheel.sides);
    return ways;
  }

 private:
  struct Wheel {
    std::int64_t sides = 0;
    std::int64_t shown = 0;
  };

  Face face(const Die& die, std::string_view /*label*/) override {
    if (read_ == wheels_.size()) {
      wheels_.push_back({die.digits == 1 ? die.sides : Die().sides});
      static_cast<void>(odds_against());
    }
    const std::int64_t shown = wheels_[read_++].shown;
    return {die.faces.empty() ? shown + 1 : die.faces[static_cast<std::size_t>(shown)]};
  }

  std::vector<Wheel> wheels_;
  std::size_t read_ = 0;
};

/// For each total, in lowest terms.
std::map<std::int64_t, std::int64_t> ways_to_throw(const Formula& dice) {
  Odometer odometer;
  Events unseen;
  DiceRoller roller(odometer, unseen, Detail::outcomes);
  std::map<std::int64_t, std::int64_t> ways;
  std::int64_t whole = 1;
  do {
    const std::int64_t total = roller.total_of(dice);
    const std::int64_t against = odometer.odds_against();
    if (const std::int64_t finer = std::lcm(whole, against) / whole; finer > 1) {
      keep_within(limits::table_weight, whole *= finer);
      for (auto& entry : ways) entry.second *= finer;
    }
    ways[total] += whole / against;
  } while (odometer.turn());
  std::int64_t shared = whole;
  for (const auto& entry : ways) shared = std::gcd(shared, entry.second);
  keep_within(limits::deck_cards, whole / shared);
  for (auto& entry : ways) entry.second /= shared;
  return ways;
}

}  // namespace

const Words& RowPicker::row_names() const {
  if (!row_names_.empty()) return row_names_;
  std::map<std::string, int> uses;
  for (const Row& row : table().rows) {
    const std::string label =
        shortened(replaced(row.is_named_by_title ? row.say.title.as_written() : table().label_of(row), "\n", " "));
    const int use = ++uses[name_key(label)];
    row_names_.push_back(use == 1 && !label.empty() ? label : phrase("{} (row {})", label, row_names_.size() + 1));
  }
  return row_names_;
}

const std::vector<RowPicker::Card>& RowPicker::cards() const {
  const auto refuse = [&](const char* why) {
    fail(Blame::command, "table '{}' cannot be a deck: {}", table().name, why);
  };
  if (!cards_.empty()) return cards_;
  std::vector<Card> cards;
  for (const std::string& name : row_names()) cards.push_back({name, cards.size()});
  try {
    for (const auto& [total, ways] : ways_to_throw(dice())) {
      if (const auto landing = land(total, 0)) cards[landing->row].copies += static_cast<std::size_t>(ways);
    }
  } catch (const std::runtime_error& error) {
    refuse(error.what());
  }
  std::ranges::stable_sort(cards, {}, &Card::name);
  return cards_ = std::move(cards);
}

std::string drawn_key(const Pack& pack, const Table& table) {
  return contains(table.name, ":") && table.part != pack.name
             ? table.name
             : phrase("{}:{}", table.part.empty() ? pack.name : table.part, table.name);
}

std::string name_in_game(const Pack& pack, const std::string& home, State& state) {
  return home.empty() || state.homes.try_emplace(pack.name, home).first->second == home ? pack.name : home;
}

Cards rows_left(const RowPicker& picker, const Cards& drawn) {
  Cards left;
  // Both are in order of name.
  auto next = drawn.kinds().begin();
  for (const auto& [name, row, copies] : picker.cards()) {
    std::size_t out = 0;
    for (; out == 0 && next != drawn.kinds().end() && next->name <= name; ++next)
      out = next->name == name ? next->copies : 0;
    if (out < copies && (out == 0 || picker.table().repeats)) left.add(name, copies - out);
  }
  return left;
}

}  // namespace murphy
