#include "murphy/engine/effect_reports.hpp"

#include <algorithm>

namespace murphy {
namespace {

/// "On Loki 1 and Loki 2: Armor -1. On Grenadiers: A fifth of the men lost." Without such marks, its own text.
std::string words_of(const Effect& effect, const Roster& roster) {
  std::vector<std::pair<std::string, UnitIds>> groups;
  for (const auto& [unit, text] : effect.on) {
    auto group = std::ranges::find(groups, text, &decltype(groups)::value_type::first);
    if (group == groups.end()) group = groups.insert(group, {text, {}});
    if (!text.empty()) group->second.push_back(unit);
  }
  std::string words;
  for (const auto& [text, units] : groups) {
    if (!units.empty()) add_sentence(words, phrase("On {}: {}", listed(roster.names_of(units)), as_sentence(text)));
  }
  return words.empty() ? effect.text : words;
}

void add_triggers(Event& event, const Effect& effect, const EffectRule& rule) {
  if (rule.ends_on.empty()) return;
  add_sentence(event.secret, phrase("{} for: trigger {}.", effect.starts_on ? "Once it starts, it waits" : "Waits",
                                    listed(rule.ends_on, "or")));
}

}  // namespace

std::string timing_of(const Effect& effect) {
  if (effect.starts_on && effect.starts_on == effect.last_turn) return phrase("For turn {} only.", *effect.starts_on);
  std::string timing = effect.starts_on ? phrase("Starts on turn {}.", *effect.starts_on) : "";
  if (effect.last_turn) add_sentence(timing, phrase("Lasts through turn {}.", *effect.last_turn));
  return timing;
}

Event ending_of(const Effect& effect, const EffectRule& rule) {
  if (!rule.over.empty()) return effect_event(effect, rule, rule.over);
  return effect_event(effect, rule, rule.name.empty() ? "This is over now: " + effect.text : "This is over.");
}

Event effect_event(const Effect& effect, const EffectRule& rule, const std::string& text) {
  Event event = rule.hidden ? Event::for_referee(text) : Event::for_all(text);
  if (effect.who.known()) event.who = effect.who.text();
  // The name of the referee's own effect is only a handle, and not for reading out.
  event.title = effect.title.empty() && !rule.name.empty() ? effect.name : effect.title;
  return event;
}

Event effect_summary(const Effect& effect, const EffectRule& rule, const Roster& roster, std::string_view lead) {
  std::string text(lead);
  add_sentence(text, words_of(effect, roster));
  if (effect.copies > 1)
    add_sentence(text, phrase("This applies {}.", effect.copies == 2 ? "twice" : phrase("{} times", effect.copies)));
  if (effect.to_pick > 0) add_sentence(text, "The units have yet to be picked.");
  Event event = effect_event(effect, rule, text);
  add_sentence(event.secret, effect.secret);
  add_sentence(event.secret.empty() ? event.text : event.secret, timing_of(effect));
  if (effect.on.empty()) return event;
  List names;
  for (const Effect::Mark& mark : effect.on) names.emplace_back(roster[mark.unit].name);
  event.values = {{"units", Value(std::move(names))}};
  return event;
}

Event effect_reminder(const Effect& effect, const EffectRule& rule, const Roster& roster) {
  Event event = effect_summary(effect, rule, roster, "Remember:");
  if (rule.hidden) add_triggers(event, effect, rule);
  event.role = Role::aside;
  return event;
}

Event effect_status(const Effect& effect, const EffectRule& rule, const Roster& roster) {
  Event event = effect_summary(effect, rule, roster, effect.title.empty() ? "" : effect.title + ":");
  event.title = effect.name;
  event.role = Role::effect;
  add_triggers(event, effect, rule);
  if (effect.to_pick > 0) event.values.emplace_back("to_pick", Value(effect.to_pick));
  event.values.insert(
      event.values.begin(),
      {{"effect", Value(effect.name)}, {"copies", Value(effect.copies)}, {"hidden", Value(rule.hidden)}});
  if (effect.starts_on) event.values.emplace_back("starts_on", Value(*effect.starts_on));
  if (effect.last_turn) event.values.emplace_back("last_turn", Value(*effect.last_turn));
  return event;
}

}  // namespace murphy
