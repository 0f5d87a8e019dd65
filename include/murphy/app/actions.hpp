#pragma once

#include "murphy/app/request.hpp"
#include "murphy/engine/interpreter.hpp"

/// Getting an action of a pack ready to be played.
namespace murphy {

/// The action of that name, or an Error that suggests one. `kind` is "action" or "happening".
const Action& action_called(const std::vector<Action>& actions, const std::string& name, std::string_view kind);

/// Sets up the game of a one-off action, and binds its arguments. An action that needs a saved game is refused, unless
/// it may be played as if in a new one.
Play prepare(const OneOff& request, const Pack& pack, bool as_if_saved = false);

/// Throws if Murphy is to pick, and the game has no named units to pick from.
void choose_how_to_pick(std::optional<bool> at_random, State& state);

}  // namespace murphy
