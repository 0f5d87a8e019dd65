#include "sightings.hpp"

#include <algorithm>

#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/engine/sides.hpp"

namespace murphy {
namespace {

bool is_in_sight(UnitId id, const Retold& retold, const TrueMove& move, const Viewer& viewer) {
  return id < move.before.roster.all().size() && move.before.roster.audience_of(id).includes(viewer) &&
         move.after->roster.audience_of(id).includes(viewer) && retold.state.roster.knows(id);
}

void add_endings(Retold& retold, const TrueMove& move) {
  for (const Effect& effect : retold.state.effects) {
    if (!effect.has_started() || effect.to_pick > 0 ||
        std::ranges::count(move.after->effects, effect.id, &Effect::id) > 0)
      continue;
    const EffectRule& rule = rule_of(effect, move.pack);
    const Event reminder = reminder_of(view_of(effect, rule, retold.state.roster));
    std::erase_if(retold.events, [&](const Event& said) {
      return said.role == Role::aside && said.who == reminder.who && said.title == reminder.title &&
             said.text == reminder.text;
    });
    retold.events.push_back(ending_of(effect, rule, retold.state.roster));
  }
}

/// True if an effect that is on no unit yet is something that a hidden unit's enemies must obey, or pick for.
bool concerns_enemy(const Effect& effect, const Roster& roster) {
  if (!effect.hidden_cause || !effect.on.empty()) return false;
  const Picker picker = effect.choosing ? effect.choosing->picker : Picker::owner;
  return !effect.who.equals(Value(roster[*effect.hidden_cause].side)) || picker == Picker::opponent ||
         picker == Picker::both;
}

void add_effects(Retold& retold, const TrueMove& move, const Viewer& viewer) {
  const Roster& known = retold.state.roster;
  const auto is_seen = [&](const Effect::Mark& mark) { return is_in_sight(mark.unit, retold, move, viewer); };
  for (const Effect& real : move.after->effects) {
    const auto earlier = std::ranges::find(move.before.effects, real.id, &Effect::id);
    const bool is_new = earlier == move.before.effects.end() || earlier->to_pick > real.to_pick;
    if (!is_new || effect_with(real.id, retold.state) != nullptr ||
        (std::ranges::none_of(real.on, is_seen) && !concerns_enemy(real, move.after->roster)))
      continue;
    Effect seen = as_first_seen(real, known, unknown_names(known));
    if (seen.choosing) seen.text = seen.choosing->each;  // the rest counts the units that may be picked
    retold.events.push_back(summary_of(view_of(seen, rule_of(seen, move.pack), known), ""));
    add_effect_as(real.id, retold.state, std::move(seen));
  }
}

/// Its text is empty if the viewer has heard of every change. `owner` is a unit of that side, or the side itself.
Event changes_in(const std::string& side, const std::string& owner, const std::vector<Unit::Field>& told,
                 const std::vector<Unit::Field>& real, const Viewer& viewer) {
  Event event = Event::for_all("");
  event.who = side;
  const std::vector<Unit::Field> heard = fields_known_to(viewer, told);
  for (const Unit::Field& field : fields_known_to(viewer, real)) {
    if (const Unit::Field* was = find_field(heard, field.name); was != nullptr && was->value == field.value) continue;
    add_sentence(event.text, phrase("{}{} now {}.", owner == side ? "" : owner + ": ", field.name, field.value));
    for (const std::string* typed : {&field.name, &field.value}) note_literal(event.literals, *typed);
  }
  for (const std::string* typed : {&side, &owner}) note_literal(event.literals, *typed);
  return event;
}

void add_unit(Retold& retold, const Unit& told, const Unit& real, const Viewer& viewer) {
  Event event = changes_in(real.side, real.name, told.fields, real.fields, viewer);
  if (told.is_lost != real.is_lost)
    add_sentence(event.text, phrase("{} play: {}.", real.is_lost ? "Out of" : "Back in", real.name));
  if (real.is_hidden) event.to = real.side;
  if (!event.text.empty()) retold.events.push_back(std::move(event));
}

/// Only the totals that everyone knows, since those are the ones that are read out.
void add_totals(Retold& retold, const SideFields& real) {
  Event event =
      changes_in(real.side, real.side, fields_of_side(real.side, retold.state), real.fields, Viewer::players());
  if (!event.text.empty()) retold.events.push_back(std::move(event));
}

}  // namespace

void add_sightings(Retold& retold, const TrueMove& move, const Viewer& viewer) {
  add_endings(retold, move);
  add_effects(retold, move, viewer);
  for (UnitId id = 0; id < move.before.roster.all().size(); ++id) {
    const Unit& told = retold.state.roster[id];
    const Unit& real = move.after->roster[id];
    if ((told.fields != real.fields || told.is_lost != real.is_lost) && is_in_sight(id, retold, move, viewer))
      add_unit(retold, told, real, viewer);
  }
  for (const SideFields& side : move.after->side_fields) add_totals(retold, side);
}

}  // namespace murphy
