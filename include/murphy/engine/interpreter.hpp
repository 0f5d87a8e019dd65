#pragma once

#include <functional>
#include <memory>

#include "murphy/chance/chance.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/narrator.hpp"
#include "murphy/engine/picks.hpp"
#include "murphy/engine/position.hpp"
#include "murphy/engine/row_picker.hpp"

namespace murphy {

class Run;

/// An action with its arguments, and the game in which it is to be played.
struct Play {
  const Action* action = nullptr;
  Record arguments;
  State state;
  bool in_game = false;
  bool is_new = true;  ///< the game is made for this action, so its pack's "start" steps come first
  std::int64_t times = 1;
};

/// Runs a pack's rules. It prints nothing and opens no file: luck comes from a Chance, and what happens goes to Events.
///
/// Work is put on an agenda and done one small task at a time, so that the odds can stop between any two tasks.
/// Everything that it is given must outlive it. After it has thrown, `reset`, `begin` or `resume` makes it usable
/// again.
class Interpreter {
 public:
  Interpreter(const Pack& pack, Chance& chance, Events& events, const TableOptions& tables = {},
              Detail detail = Detail::words_and_dice);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  /// Starts a run from this state, with an empty agenda and the whole of each limit to spend.
  void reset(const State& state, bool in_game);
  /// The same, with an action on the agenda.
  void begin(const Play& play);
  /// The same, from the middle of a run.
  void resume(Position position);
  /// Does the next task.
  void advance();
  [[nodiscard]] Position& position();
  /// How many steps this run has taken.
  [[nodiscard]] std::int64_t steps() const;

  // Each of these runs to its end.
  void play(const Play& play);
  void run(const Steps& steps, Record locals = {});
  /// If any sides or units are named, it touches only their effects.
  void trigger(const Action& happening, Record arguments, std::span<const Voice> only_for = {});
  /// Each unit that the target falls on, or else each side; and the dice that chose them.
  std::pair<std::vector<Voice>, std::vector<Roll>> voices_for(const Target& target);
  /// Changes a field of each unit or side that the target falls on. Throws an Error if that needs a number, and is
  /// none.
  void change(const Change& change, const Target& target);
  /// An effect that the referee types. It falls on the target, if there is one.
  void start_own(const OwnEffect& own, const Target* target);
  void roll_table(const RowPicker& picker, std::int64_t different_rows = 1);
  /// Uses a table as a deck.
  void draw_row(const RowPicker& picker);
  /// Starts the next turn, for a pack that has no action of its own for that.
  void next_turn();
  /// Answers an open pick. Dice choose any units that are still needed.
  void pick(const OpenPick& open, const UnitIds& units);
  /// Answers by dice each pick that is newer than that effect, and any whose picker knows of no unit to pick.
  void pick_at_random(std::int64_t after_effect);
  void lose(const UnitIds& units);
  /// Lets the pack take note of a change that the referee has made to the units.
  void units_changed();
  /// The first half of rolling a table: `use` is given each row as it comes up.
  void find_rows(const RowPicker& picker, std::int64_t different_rows, const std::function<void(const Visit&)>& use);

  /// The items that an expression gives, or else unknown.
  Value list_of(const Expr& expr, Record locals);

 private:
  void finish();

  std::unique_ptr<Run> run_;
};

}  // namespace murphy
