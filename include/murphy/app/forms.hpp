#pragma once

#include "murphy/app/standing.hpp"

namespace murphy {

/// Something that can be asked for, with what its arguments may be. It points into its pack.
struct Form {
  struct Field {
    const Argument* argument = nullptr;
    Words choices;  ///< empty where anything of the right type will do
    std::vector<Field> parts;
    /// The earlier argument on which the choices depend, if any; and those that go with each of its own. The first
    /// are for when it is left out, and have no name.
    const Argument* leader = nullptr;
    std::vector<std::pair<std::string, Words>> led_choices;
  };

  const Action* action = nullptr;
  std::vector<Field> fields;
};

/// With a state, the choices are those of that game. Without one, they are only those that never change.
std::vector<Form::Field> fields_of(const Pack& pack, std::span<const Argument> arguments, const State* state = nullptr);

/// All that can be asked of a saved game.
struct Forms {
  std::vector<Form> actions;
  std::vector<Form> happenings;
  Words effects;  ///< that can be ended
  Words sides;
  Words units;  ///< those in play, as a request names them
  Words units_in_sight;
  Words lost_units;             ///< those of them that are not hidden
  Words hidden;                 ///< the units and effects that can be revealed
  Words tables;                 ///< that can be rolled
  bool has_own_tables = false;  ///< its pack has no action but perhaps "turn", as when it is made from a table file
};

Forms forms_of(const Pack& pack, const State* state = nullptr);
/// Adds the sides, units and effects, as far as one viewer knows them.
Forms with_names(Forms forms, const Standing& standing);

}  // namespace murphy
