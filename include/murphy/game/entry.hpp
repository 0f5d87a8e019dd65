#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "murphy/base/json.hpp"
#include "murphy/engine/event.hpp"
#include "murphy/engine/state.hpp"

namespace murphy {

/// The record that holds a pack: the first, or one that reloaded it.
struct PackPlace {
  std::int64_t record = 1;
  /// Where that record was saved. It is only a hint, since `repair` or an editor can move it.
  std::size_t offset = 0;
};

/// What a command said to those from whom some units were hidden.
struct Telling {
  std::string side;  ///< empty for all the players, and for each side that has no telling of its own
  std::vector<Event> events;
};

/// The state that a command left, as its record has it: whole, or as what has changed since the record before.
struct SavedState {
  Json whole;       ///< null if it has only changes
  Json changes;     ///< null if it is whole, and small or much changed. See changes.hpp
  Json earlier;     ///< the changes of the record before, so that no one record is needed to work out the rest
  std::string crc;  ///< of the whole, if that is not there

  [[nodiscard]] bool is_whole() const { return !whole.is(Json::Kind::null); }
};

/// One record of a saved game: a command, what it said, and the state that it left. Opening a game therefore runs no
/// old command again. The commands that stand form a chain, from the last record's `head` down through each `follows`.
struct Entry {
  std::int64_t number = 1;
  std::int64_t head = 1;     ///< the last command that stands: this one, unless it is an undo or a redo
  std::int64_t follows = 0;  ///< the standing command before `head`
  std::int64_t streams = 0;  ///< how many standing commands have used chance
  Words command;             ///< as the log shows it
  /// What `reroll` plays again, or the file that `reload` reads again. Null if there is none, as in format 1.
  Json request;
  std::string remark;  ///< for the referee: what an undo or a reroll took back
  std::vector<Event> events;
  std::vector<Telling> tellings;  ///< empty if all may hear the events themselves
  std::int64_t turn = 0;          ///< after it
  SavedState state;
  bool lost = false;       ///< it stands in for a damaged record, and has the state from before that one
  PackPlace pack;          ///< whose rules the state goes by
  std::string reloaded;    ///< the text of that pack, if this is the record that took it in
  std::size_t offset = 0;  ///< where it was read from
};

/// How every record but the first begins.
inline constexpr std::string_view record_start = "{\"number\":";

void write_entry_members(JsonWriter& out, const Entry& entry);
/// Any record but the first, as it is saved.
std::string line_of(const Entry& entry);

/// Throws an UnplacedError if anything is missing.
Entry entry_from_json(Json json);
Json json_of(const State& state);

}  // namespace murphy
