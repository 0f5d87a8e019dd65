#pragma once

#include "rollables.hpp"

namespace murphy {

/// Rolls dice and tables, for nobody or for whom the request says, with one interpreter for each pack.
class Roller {
 public:
  /// The saved game that the rolls are made in.
  struct Game {
    const Pack* pack = nullptr;
    State* state = nullptr;
    Audience audience;
    bool is_saved = false;  ///< if not, each roll starts from the state as it was given
    /// The file that a pack was read from, by which the game tells two of one name apart.
    std::function<std::string(const Pack&)> home_of;
  };

  /// Of the request's own units, only those that the reader knows take part.
  Roller(Chance& chance, Events& events, const RollOf& request, Detail detail, Viewer reader = Viewer::referee());

  /// A table of that game's pack is then rolled in its state. Any other has its units and sides, and remembers there
  /// which rows it has given. `whom` is what the request's words come to in that game.
  void use_game(Game game, std::optional<Target> whom);

  void roll(const Rollable& rollable) {
    const std::size_t first = events_->all().size();
    request_->whom.empty() ? roll_for(rollable, {}) : roll_for_each(rollable);
    if (!request_->label.empty()) label(events_->all().subspan(first));
  }

  /// True once a roll has started or changed something that the game does not keep.
  [[nodiscard]] bool has_lost_changes() const { return has_lost_changes_; }

 private:
  struct Seat {
    State state;
    std::unique_ptr<Interpreter> interpreter;
    std::optional<Target> whom;
  };

  Seat& seat_for(const Pack& pack, const TableOptions& options);
  void roll_for_each(const Rollable& rollable);
  void roll_for(const Rollable& rollable, Voice voice);
  void roll_table(const TableRoll& roll, Voice voice);
  /// The label becomes the title. A row's own title then starts its text.
  void label(std::span<Event> events) const;

  Chance* chance_;
  Events* events_;
  const RollOf* request_;
  Viewer reader_;
  Detail detail_;
  DiceRoller for_dice_;
  std::map<const Pack*, Seat> seats_;
  Game game_;
  std::optional<Target> whom_;
  const State* cast_ = nullptr;  // whose units and sides the present voices are
  bool has_lost_changes_ = false;
};

}  // namespace murphy
