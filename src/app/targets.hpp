#pragma once

#include <unordered_map>

#include "murphy/app/library.hpp"
#include "murphy/app/request.hpp"
#include "murphy/engine/dice_roller.hpp"
#include "murphy/engine/interpreter.hpp"

namespace murphy {

struct TableRoll {
  const Pack* pack;
  RowPicker picker;
  TableOptions for_others;  ///< for the tables that it leads to
};

/// Dice, or a table that is fit to roll along with every table that it leads to.
using Target = std::variant<Formula, TableRoll>;

/// Reads one of the things that a request rolls, with that request's options.
Target read_target(const std::string& word, const RollOf& request, Library& library);
/// Reads them all, and checks its options against them.
std::vector<Target> read_targets(const RollOf& request, Library& library);
/// Throws if an option would do nothing with the tables of these packs, or with none.
void check_options(const RollOf& request, std::span<const Pack* const> packs);

/// Rolls targets, with one interpreter for each pack.
class Roller {
 public:
  Roller(Chance& chance, Events& events, const RollOf& request, Detail detail);

  void roll(const Target& target) {
    const std::size_t first = events_->all().size();
    const auto* dice = std::get_if<Formula>(&target);
    dice != nullptr ? for_dice_.roll(*dice) : roll_table(std::get<TableRoll>(target));
    if (!label_.empty()) label(events_->all().subspan(first));
  }
  /// A table of this pack is then rolled in that state. Any other only remembers there which rows it has given.
  void use_game(const Pack& pack, State& state, Audience audience) {
    audience_ = std::move(audience);
    game_pack_ = &pack;
    game_ = &state;
  }

 private:
  struct Seat {
    State state;
    std::unique_ptr<Interpreter> interpreter;
  };

  void roll_table(const TableRoll& roll);
  /// The label becomes the title. A row's own title then starts its text.
  void label(std::span<Event> events) const;

  Chance* chance_;
  Events* events_;
  std::int64_t rows_;
  Detail detail_;
  std::string label_;
  DiceRoller for_dice_;
  std::map<const Pack*, Seat> seats_;
  const Pack* game_pack_ = nullptr;
  State* game_ = nullptr;
  Audience audience_;
};

}  // namespace murphy
