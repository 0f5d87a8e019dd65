#pragma once

#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/picks.hpp"

namespace murphy {

/// How a game stands, for one viewer. These hold only what that viewer may know, and no sentences about it: each front
/// end words them.

struct UnitView {
  /// An effect, as it bears on this unit.
  struct Burden {
    std::string title;
    std::string text;
    Timing timing;
    Audience audience;
    std::string name;       ///< for the referee: the effect's
    bool is_typed = false;  ///< its text is the referee's own
  };

  std::string side;
  std::string name;
  std::string handle;  ///< as a request names it
  std::string kind;
  bool is_hidden = false;
  std::vector<Unit::Field> fields;
  std::vector<Burden> effects;
  Record values;  ///< for the referee: as a pack's steps see it
};

/// Units that have yet to be picked.
struct PickView {
  struct Choice {
    std::string name;
    std::string handle;
    bool is_hidden = false;
  };

  std::string side;
  std::string title;
  std::string text;  ///< its effect's words, which may say who picks
  std::string kind;  ///< empty for any
  std::int64_t count = 0;
  std::int64_t to_name = 0;      ///< dice choose the rest, among the hidden units
  std::int64_t by_opponent = 0;  ///< so many of the first cannot be hidden units
  Picker picker = Picker::owner;
  std::vector<Choice> choices;
};

/// Effects of one name that wait for something to happen.
struct Waiting {
  std::string effect;
  Words triggers;

  bool operator==(const Waiting&) const = default;
};

/// The rows that are out of a table which serves as a deck.
struct DrawnRows {
  std::string table;
  Words rows;
};

struct Standing {
  std::string title;
  std::int64_t turn = 0;
  Words sides;
  std::vector<EffectView> effects;
  std::vector<UnitView> units;
  std::vector<UnitView> lost_units;
  std::vector<SideFields> side_fields;
  std::vector<PickView> picks;
  Words literals;  ///< names among all this that were typed with characters which could be read as markup
  // These two are the referee's.
  std::vector<Waiting> waiting;
  std::vector<DrawnRows> drawn;
};

/// `known` is the game as that viewer knows it.
Standing standing_of(const Viewer& viewer, const State& known, const Pack& pack);
/// Every unit that he knows, lost or not, in the order in which they joined, with only the fields that he knows.
std::vector<Unit> units_known_to(const Viewer& viewer, const State& truth);
/// What the pack's own "status" steps say of it.
std::vector<Event> pack_status(const State& known, const Pack& pack);

/// The units of the first pick that can be answered and must take all that there are, as `pick` takes them. Empty if
/// there is none.
Words forced_pick(std::span<const PickView> picks);

/// What the referee may have to see to after a move.
struct Cues {
  std::vector<PickView> picks;
  std::vector<Waiting> waiting;
};

/// The picks that are open, if they or the turn have changed; and, as a turn starts, the triggers that effects wait on.
Cues cues_after(const State& before, const State& after, const Pack& pack);

}  // namespace murphy
