#pragma once

#include <string>
#include <string_view>

#include "murphy/engine/event.hpp"
#include "murphy/engine/state.hpp"

/// The bookkeeping of lasting effects. Running their steps is the interpreter's work.
namespace murphy {

/// An effect that the referee types, with no rule of any pack behind it.
struct OwnEffect {
  std::string text;
  std::string name;  ///< if it is empty, the text's first words
  std::string on;    ///< a name or a target
  std::optional<std::int64_t> from;
  std::optional<Formula> turns;
  Audience audience;
  std::optional<std::int64_t> every;  ///< it is recalled only once in so many turns
};

/// With no side, units or end yet. Throws an Error if it cannot be started in that game.
Effect own_effect_of(const OwnEffect& own, const State& state, const Pack& pack);

/// Those that would start it or end it, as it now stands.
Words happenings_of(const Effect& effect, const EffectRule& rule);

/// Who may know of it: nobody but the referee if it is hidden, and only their side if all its units are.
Audience audience_of(const Effect& effect, const EffectRule& rule, const Roster& roster);

const EffectRule& rule_of(const Effect& effect, const Pack& pack);

/// True if this is the name of the effect's rule, or one of its groups.
bool goes_by(const EffectRule& rule, std::string_view name);

/// Gives the effect its id and a name of its own, or counts it as one more copy of an equal effect.
/// Gives the id that it is counted under.
std::int64_t add_effect(State& state, const Pack& pack, Effect effect);
/// The same under an id that is settled already.
void add_effect_as(std::int64_t id, State& state, Effect effect);

/// Null if there is none.
Effect* effect_with(std::int64_t id, State& state);
/// The effect that a user has named, or null. Throws an Error if it could be several.
const Effect* effect_called(std::string_view name, const State& state, const Pack& pack);

/// Ends one copy.
void drop_effect(State& state, std::int64_t id);

/// Ends one copy without running its steps, and says so.
Event end_effect(State& state, const Pack& pack, const Effect& effect);

}  // namespace murphy
