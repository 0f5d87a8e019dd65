#include "row_effects.hpp"

#include <algorithm>

#include "murphy/engine/effects.hpp"
#include "murphy/engine/sides.hpp"

namespace murphy {

Voice voice_of(const Effect& effect, const EffectRule& rule) {
  return {effect.who, rule.hidden && !effect.is_revealed ? Audience::referee() : effect.audience};
}

Voice as_rolled(const Run& run, const Effect& effect) {
  Voice voice = run.at.voice;
  if (!effect.rolled_for.empty()) voice.who = Value(effect.rolled_for);
  voice.hidden_cause = effect.hidden_cause;
  return voice;
}

Changed make_changes_of(Run& run, const Effect& effect, std::span<const Change> changes, std::span<const Voice> victims,
                        Event& event) {
  const Speaking speaking(run, as_rolled(run, effect));
  return make_changes(run, changes, victims, event);
}

std::vector<Voice> victims_of(const Run& run, const Effect& effect, const RowRule& rule) {
  const State& state = run.at.state;
  const Audience& audience = run.at.voice.audience;
  std::vector<Voice> victims;
  victims.reserve(effect.on.size());
  for (const Effect::Mark& mark : effect.on)
    victims.push_back({as_seated(state.roster[mark.unit].side, state, run.pack), audience, Subject{mark.unit}});
  for (const std::string& name : effect.unnamed) victims.push_back({effect.who, audience, Subject{std::nullopt, name}});
  const bool is_on_all = rule.target && rule.target->is_side && rule.target->whose == Target::Whose::each;
  for (const std::string& side : is_on_all ? sides_of(state, run.pack) : Words())
    victims.push_back({as_seated(side, state, run.pack), audience});
  if (victims.empty()) victims.push_back({effect.who, audience});
  for (Voice& victim : victims) victim.hidden_cause = effect.hidden_cause;
  return victims;
}

void schedule_rolls(Run& run, std::span<const RowRule::Roll> rolls, std::span<const Voice> victims) {
  auto& agenda = run.at.agenda;
  const auto first = std::ssize(agenda);
  const std::optional<Subject> subject = run.at.voice.subject;
  for (const Voice& victim : rolls.empty() ? std::span<const Voice>() : victims) {
    run.at.voice.subject = victim.subject;
    for (const RowRule::Roll& roll : rolls) {
      run.thrower.label = {nullptr, "rolls"};
      const std::int64_t times = roll.times ? Evaluator(run).number(roll.times->expr) : 1;
      keep_within(limits::follow_ups, times);
      run.meter.spend(times);
      for (std::int64_t i = 0; i < times; ++i)
        agenda.emplace_back(task::RollFor{roll.table, victim, roll.modifier, roll.test ? &*roll.test : nullptr});
    }
  }
  run.at.voice.subject = subject;
  std::reverse(agenda.begin() + first, agenda.end());
}

std::size_t follow_changes(Run& run, const Changed& changed, Effect& effect) {
  if (run.pack.units.changed && changed.has_changed_units) run.at.agenda.emplace_back(task::Recount{});
  const std::size_t gone = std::erase_if(
      effect.on, [&](const Effect::Mark& mark) { return std::ranges::count(changed.lost, mark.unit) > 0; });
  if (Effect* standing = effect_with(effect.id, run.at.state)) standing->on = effect.on;
  lose_units(run, changed.lost);
  return gone;
}

void emit_news(Run& run, std::vector<Event> news) {
  const Audience audience = std::exchange(run.at.voice.audience, {});
  for (Event& event : news) emit(run, std::move(event));
  run.at.voice.audience = audience;
}

}  // namespace murphy
