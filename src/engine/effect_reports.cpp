#include "murphy/engine/effect_reports.hpp"

#include <algorithm>

#include "murphy/engine/effects.hpp"

namespace murphy {
namespace {

/// The name of the referee's own effect is only a handle, and not for reading out.
const std::string& label_of(const Effect& effect, const EffectRule& rule) {
  return effect.title.empty() ? rule.name : effect.title;
}

Event event_for(const Audience& audience, const std::string& text) {
  Event event = audience.is_referee_only ? Event::for_referee(text) : Event::for_all(text);
  event.to = audience.side;
  return event;
}

}  // namespace

EffectView view_of(const Effect& effect, const EffectRule& rule, const Roster& roster, const Viewer& viewer) {
  EffectView view{.who = effect.who.known() ? effect.who.text() : "",
                  .title = effect.title,
                  .text = effect.text,
                  .copies = effect.copies,
                  .to_pick = effect.to_pick,
                  .audience = audience_of(effect, rule, roster),
                  .label = label_of(effect, rule)};
  for (const auto& [unit, text] : effect.on) {
    view.units.push_back(roster[unit].name);
    if (text.empty()) continue;
    auto mark = std::ranges::find(view.marks, text, &EffectView::Mark::text);
    if (mark == view.marks.end()) mark = view.marks.insert(mark, {{}, text});
    mark->units.push_back(roster[unit].name);
  }
  if (viewer.is_referee()) view.secrets = {effect.name, effect.secret, happenings_of(effect, rule)};
  view.has_secret_timer = !effect.secret.empty() && !rule.row;
  if (!viewer.is_referee() && std::exchange(view.has_secret_timer, false)) return view;
  if (effect.choosing && effect.choosing->is_over) return view;
  view.timing = {effect.starts_on, effect.last_turn};
  if (effect.awaits) view.timing.awaits = rule.row->starts->words;
  if (rule.row && rule.row->lasts) view.timing.until = rule.row->lasts->until;
  view.recalled = effect.recalled;
  return view;
}

Event effect_event(const Effect& effect, const EffectRule& rule, const Roster& roster, const std::string& text) {
  Event event = event_for(audience_of(effect, rule, roster), text);
  if (effect.who.known()) event.who = effect.who.text();
  event.title = label_of(effect, rule);
  return event;
}

Event ending_of(const Effect& effect, const EffectRule& rule, const Roster& roster) {
  if (rule.row && effect.to_pick > 0)
    return effect_event(effect, rule, roster, "This is over before any unit was picked for it, so it falls on none.");
  std::string usual = rule.name.empty() ? "This is over now: " + effect.text : "This is over.";
  UnitIds units;
  for (const Effect::Mark& mark : effect.on) units.push_back(mark.unit);
  const Words names = rule.row || rule.name.empty() ? roster.names_of(units) : Words();
  if (!names.empty())
    usual = rule.name.empty() ? phrase("This is over now for {}: {}", listed(names), effect.text)
                              : phrase("This is over for {}.", listed(names));
  const std::string whom =
      !names.empty() ? listed(names)
                     : (!effect.unnamed.empty() ? "them" : (effect.who.has_name() ? effect.who.text() : "everyone"));
  std::string own = rule.row ? replaced(rule.over, target_in_ending, whom) : rule.over;
  if (rule.row && !own.empty() && !names.empty() && own == rule.over) own = phrase("For {}: {}", whom, own);
  Event event = effect_event(effect, rule, roster, own.empty() ? usual : own);
  if (!names.empty()) event.values = {{"units", Value(List(names.begin(), names.end()))}};
  return event;
}

std::string timing_of(const Timing& timing) {
  const auto& [starts_on, last_turn, awaits, until] = timing;
  if (starts_on && starts_on == last_turn && until.empty()) return phrase("For turn {} only.", *starts_on);
  std::string words =
      starts_on ? phrase("Starts on turn {}.", *starts_on) : (awaits.empty() ? "" : phrase("Starts {}.", awaits));
  std::string end = last_turn ? phrase("through turn {}", *last_turn) : "";
  extend(end, ", or ", until);
  if (!end.empty()) add_sentence(words, phrase("Lasts {}.", end));
  return words;
}

Event summary_of(const EffectView& effect, std::string_view lead) {
  std::string text(lead);
  for (const auto& [units, words] : effect.marks)
    add_sentence(text, words.starts_with(listed(units) + " ") ? as_sentence(words)
                                                              : phrase("On {}: {}", listed(units), as_sentence(words)));
  if (effect.marks.empty()) add_sentence(text, effect.text);
  if (effect.copies > 1)
    add_sentence(text, phrase("This applies {}.", effect.copies == 2 ? "twice" : phrase("{} times", effect.copies)));
  if (effect.to_pick > 0)
    add_sentence(text, effect.to_pick == 1 ? "The unit has yet to be picked." : "The units have yet to be picked.");
  Event event = event_for(effect.audience, text);
  event.who = effect.who;
  event.title = effect.label;
  if (effect.secrets) add_sentence(event.secret, effect.secrets->text);
  add_sentence(event.hidden || effect.has_secret_timer ? event.secret : event.text, timing_of(effect.timing));
  if (const auto rhythm = effect.recalled)
    add_sentence(event.hidden ? event.secret : event.text,
                 phrase("On turns {}, {} and so on.", rhythm->first, rhythm->first + rhythm->every));
  if (!effect.units.empty()) event.values = {{"units", Value(List(effect.units.begin(), effect.units.end()))}};
  return event;
}

Event reminder_of(const EffectView& effect) {
  Event event = summary_of(effect, phrase("{}:", reminder_lead));
  if (event.hidden) event.offers = triggers_of(effect);
  event.role = Role::aside;
  return event;
}

Event brief_reminder(const Audience& audience, const Words& briefs) {
  Event event = event_for(audience, phrase("{} {}.", reminder_lead, listed(briefs)));
  event.role = Role::aside;
  return event;
}

std::vector<Offer> triggers_of(const EffectView& effect) {
  std::vector<Offer> offers;
  for (const std::string& happening : effect.secrets ? effect.secrets->triggers : Words())
    offers.push_back({"trigger",
                      {{"happening", Value(happening)}},
                      effect.timing.starts_on ? "Once it starts, it waits for" : "Waits for"});
  return offers;
}

}  // namespace murphy
