#pragma once

#include <variant>

#include "murphy/app/standing.hpp"
#include "murphy/chance/typed.hpp"
#include "murphy/engine/event.hpp"
#include "murphy/game/entry.hpp"

/// What comes back from a request on a saved game.
namespace murphy {

/// How far a saved game has come. It changes with every request that is saved, `undo` among them.
using Revision = std::int64_t;

/// What the people at the table supply for a move. A move is deterministic, so a question is answered by making the
/// request again with one more reply, and no lock is held while anyone thinks.
struct Answers {
  Typed typed;
  Words replies;                      ///< to the questions so far, in order; any that are not needed are ignored
  Viewer reader = Viewer::referee();  ///< who will be shown a question or an error. It must be one that the game has
};

/// One command, as the log shows it.
struct LogEntry {
  std::int64_t turn = 0;
  std::string command;  ///< empty if it no longer stands
  std::vector<Event> events;
  bool takes_back = false;  ///< it has undone, rerolled or replaced what came before
  std::vector<Telling> tellings;
  bool is_preparation = false;  ///< it starts the game, or changes only a note, a unit or the rules
  bool has_remark = false;      ///< its first event names the commands that it has undone, redone or rerolled

  /// Those of the events that this viewer hears, as he is told them. They still have their secrets.
  [[nodiscard]] std::vector<Event> told_to(const Viewer& viewer) const;
};

struct Saved {
  LogEntry entry;
  Revision revision = 0;
  std::optional<Diagnostic> warning;
  std::size_t preamble = 0;  ///< how many of its events come before those that a question would have shown
  Cues cues;                 ///< for the referee alone, and not part of the log
};

/// Nothing has been saved.
struct NeedsAnswer {
  Question question;
  std::vector<Event> so_far;  ///< as its reader is told them
  Revision revision = 0;      ///< to be expected when the request is made again
  std::int64_t turn = 0;      ///< before the move
};

/// The game is not at the revision that was expected. Nothing has been saved.
struct Stale {};

using Reply = std::variant<Saved, NeedsAnswer, Stale>;

}  // namespace murphy
