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

/// A row that has come up.
struct Visit {
  TableId table;
  std::size_t row = 0;
  Value found_by;  ///< the card, or the total of the dice
  const verb::Table* step = nullptr;
  bool joins = false;  ///< it applies along with the row before, and adds to that event
  std::optional<std::size_t> column;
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

struct RestoreWho {
  Value who;
  Audience audience;
};

struct Fire {
  enum class Moment : std::uint8_t { turn_end, expiry, turn_start, happening };

  std::int64_t effect;
  Moment moment;
};

/// A unit has been lost that an effect was on.
struct Mourn {
  std::int64_t effect;
  UnitId unit;
};

}  // namespace task

using Task = std::variant<task::NextStep, task::Iterate, task::Perform, task::Enter, task::Speak, task::Leave,
                          task::RestoreWho, task::Fire, task::Settle, task::Mourn>;

/// A run, stopped between two tasks. It is a plain value, so the odds can copy one, follow every answer from it, and
/// merge those that come out equal.
struct Position {
  State state;
  bool in_game = false;
  Value who;

  Record happening;  ///< the arguments of the one that is being triggered
  std::vector<Frame> frames;
  std::vector<Task> agenda;  ///< the next task is the last
  Audience audience;         ///< who is to hear of what is done now. No rule can read it

  /// A local name, a saved value, or one that the game itself gives. Unknown if it has not been set.
  [[nodiscard]] Value look_up(std::string_view name) const;
  /// Bytes that are equal for two positions of one pack, in one process, only if the same future lies before both.
  [[nodiscard]] std::string key() const;
};

}  // namespace murphy
