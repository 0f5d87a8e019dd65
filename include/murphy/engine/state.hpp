#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "murphy/engine/pile.hpp"
#include "murphy/engine/roster.hpp"
#include "murphy/pack/pack.hpp"

namespace murphy {

/// Every so many turns, from a first.
struct Rhythm {
  std::int64_t first = 1;
  std::int64_t every = 1;

  [[nodiscard]] bool falls_on(std::int64_t turn) const { return turn >= first && (turn - first) % every == 0; }
};

/// A lasting effect that has been started and has not ended.
struct Effect {
  struct Mark {
    UnitId unit = 0;
    std::string text;  ///< what the effect is to that unit, if its rule says
  };

  /// What a target has settled of a pick. A pack's "pick" has none: its rule says all this.
  struct Choosing {
    Picker picker = Picker::opponent;
    std::string noun;
    UnitIds among;
    bool is_among_lost = false;
    std::string each;                              ///< what the effect will be to each unit
    std::optional<std::vector<std::int64_t>> hit;  ///< if it falls on only some picks: their places, from 1
    bool is_over = false;  ///< it has run out or been replaced, and has only its changes left to make
  };

  std::int64_t id = 0;   ///< rises with age
  std::size_t rule = 0;  ///< as `Pack::effect` takes it
  std::string rule_id;   ///< by which a saved game knows that rule
  std::string name;      ///< unique among the effects of a game
  Value who;
  std::string rolled_for;              ///< the side that its row was rolled for, if that is not `who`
  std::optional<UnitId> hidden_cause;  ///< a hidden unit that it is not on, but whose roll has led to it
  std::string title;
  std::string text;
  std::string secret;
  Record kept;
  std::int64_t copies = 1;  ///< equal effects are counted, so that a long game does not grow
  std::optional<std::int64_t> starts_on;
  std::optional<std::int64_t> last_turn;
  bool cut_short = false;  ///< its "then" steps will not run
  std::vector<Mark> on;
  std::int64_t to_pick = 0;        ///< units of its side that the players have yet to name
  Audience audience;               ///< who was to hear of the step that started it. Its own steps speak to them alone
  bool is_revealed = false;        ///< though its rule is hidden
  std::optional<Rhythm> recalled;  ///< if not on every turn
  bool awaits = false;             ///< it starts with a happening or a throw, and not on a known turn
  std::optional<Choosing> choosing;
  Words unnamed;  ///< how to speak of the units that it is on, if the game has no names for them

  [[nodiscard]] bool has_started() const { return !starts_on && !awaits; }
};

/// How the game stands for those from whom some units are hidden. See beliefs.hpp.
struct Belief {
  std::string side;  ///< empty for all the players, and for each side that has no belief of its own
  Record saved;
  std::vector<Effect> effects;  ///< each has the id of the true one
};

/// What rows have changed of a side, such as its victory points.
struct SideFields {
  /// What has been added to a field by or on hidden units. The others learn of it when those are revealed.
  struct Untold {
    UnitIds units;
    std::string field;
    std::string hearer;  ///< the side that has been told, if any
    std::int64_t amount = 0;

    bool operator==(const Untold&) const = default;
  };

  std::string side;  ///< empty for those of the whole game
  std::vector<Unit::Field> fields;
  std::vector<Untold> untold = {};

  bool operator==(const SideFields&) const = default;
};

/// All that a game remembers between commands.
struct State {
  std::int64_t turn = 0;
  Record saved;
  std::vector<Pile> piles;
  std::vector<Effect> effects;  ///< oldest first
  std::int64_t effects_started = 0;
  std::map<std::string, Cards> drawn;        ///< rows that are out of tables which serve as decks
  std::map<std::string, std::string> homes;  ///< the file of each pack whose name those go under
  Words literals;  ///< names that users have typed with characters that could be read as markup
  Roster roster;
  std::vector<SideFields> side_fields;
  std::optional<std::int64_t> length;  ///< in turns, if the referee has said
  std::vector<Belief> beliefs;
};

/// Adds the names of its units and sides to its `literals`, where they need it.
void note_literals_of_units(State& state);

/// Before the pack's setup options and its "start" steps.
State blank_state(const Pack& pack);

void write_json(JsonWriter& out, const State& state);
/// Throws an UnplacedError if this is not a state of that pack.
State state_from_json(const Json& json, const Pack& pack);

}  // namespace murphy
