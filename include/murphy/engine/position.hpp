#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "murphy/engine/state.hpp"

namespace murphy {

/// What a row has just said, for an effect that takes its words from it.
struct Said {
  std::string title;
  std::string text;
  std::string secret;
};

/// The local names of one action, routine, row or effect.
struct Frame {
  const void* owner = nullptr;  ///< the routine or table, by which recursion is seen
  const Routine* routine = nullptr;
  Record locals;
  Record carried;           ///< values from routines that have returned, for the next event
  bool has_spoken = false;  ///< a routine that has said an event keeps its values to itself
  std::optional<Said> said = std::nullopt;
};

/// The unit that something is rolled for.
struct Subject {
  std::optional<UnitId> id;  ///< missing if the game has no names for its units
  std::string name;          ///< then, how to speak of it

  [[nodiscard]] const std::string& name_in(const Roster& roster) const { return id ? roster[*id].name : name; }
};

/// For whom the rules are speaking, and to whom.
struct Voice {
  Value who;
  Audience audience;  ///< no rule can read it
  std::optional<Subject> subject;
  std::optional<UnitId> hidden_cause;  ///< a hidden unit whose row has led to this
};

/// A row that has come up.
struct Visit {
  /// A row with a bluff is played in two parts: first its decoy, and then its truth.
  enum class Part : std::uint8_t { whole, decoy, truth };

  TableId table;
  std::size_t row = 0;
  Value found_by;  ///< the card, or the total of the dice
  const verb::Table* step = nullptr;
  bool joins = false;  ///< it applies along with the row before, and adds to that event
  std::optional<std::size_t> column;
  Part part = Part::whole;
};

/// One small thing still to be done.
namespace task {

struct NextStep {
  const Steps* steps;
  std::size_t next;
  bool first_only;
};

struct Iterate {
  const Step* step;
  Value items;  ///< a list, or a number of times; unknown for a "while"
  std::int64_t next;

  [[nodiscard]] std::int64_t left() const {
    if (!items.known()) return 0;
    return std::max<std::int64_t>(items.is(Value::Kind::list) ? std::ssize(items.list()) : items.number(), 0) - next;
  }
};

struct Perform {
  const Step* step;
};

struct Enter {
  Visit visit;
};

struct Speak {
  Visit visit;
};

struct Leave {};

/// Gives dice that no event has taken to the last one.
struct Settle {};

struct RestoreVoice {
  Voice voice;
};

/// Rolls a table for a side or a unit.
struct RollFor {
  TableId table;
  Voice voice;
  std::int64_t modifier = 0;
  const DiceTest* test = nullptr;  ///< which must be passed first
};

/// Has dice answer each pick that is newer than that effect, and any whose picker knows of no unit to pick.
struct PickByDice {
  std::int64_t after_effect = 0;
  std::int64_t passed = 0;  ///< the picks up to this one are left to people
};

/// Lets the pack take note that units have come or gone.
struct Recount {};

/// Plays an action so many more times.
struct PlayAgain {
  const Steps* steps;
  const Record* arguments;
  std::int64_t left;
};

struct Fire {
  enum class Moment : std::uint8_t { turn_end, expiry, brief_reminders, turn_start, recurrence, happening };

  std::int64_t effect;  ///< 0 for the brief reminders, which are of all effects
  Moment moment;
};

/// A unit has been lost that an effect was on.
struct Mourn {
  std::int64_t effect;
  UnitId unit;
};

}  // namespace task

using Task = std::variant<task::NextStep, task::Iterate, task::Perform, task::Enter, task::Speak, task::Leave,
                          task::RestoreVoice, task::Fire, task::Settle, task::Mourn, task::RollFor, task::PickByDice,
                          task::Recount, task::PlayAgain>;

/// A run, stopped between two tasks. It is a plain value, so the odds can copy one, follow every answer from it, and
/// merge those that come out equal.
struct Position {
  State state;
  bool in_game = false;
  Voice voice;

  bool has_new_turn = false;  ///< the action that is being played has started one
  Record happening;           ///< the arguments of the one that is being triggered
  std::vector<Frame> frames;
  std::vector<Task> agenda;  ///< the next task is the last

  /// A local name, a saved value, or one that the game itself gives. Unknown if it has not been set.
  [[nodiscard]] Value look_up(std::string_view name) const;
  /// Bytes that are equal for two positions of one pack, in one process, only if the same future lies before both.
  [[nodiscard]] std::string key() const;
};

}  // namespace murphy
