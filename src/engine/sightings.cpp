#include "sightings.hpp"

#include <algorithm>

#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/players_view.hpp"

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

void add_effects(Retold& retold, const TrueMove& move, const Viewer& viewer) {
  const Roster& known = retold.state.roster;
  for (const Effect& real : move.after->effects) {
    const auto earlier = std::ranges::find(move.before.effects, real.id, &Effect::id);
    const bool is_new = earlier == move.before.effects.end() || earlier->to_pick > real.to_pick;
    if (!is_new || real.on.empty() || effect_with(real.id, retold.state) != nullptr) continue;
    Effect seen = without_names(real, unknown_names(known));
    std::erase_if(seen.on, [&](const Effect::Mark& mark) { return !is_in_sight(mark.unit, retold, move, viewer); });
    if (!seen.on.empty()) retold.events.push_back(summary_of(view_of(seen, rule_of(seen, move.pack), known), ""));
  }
}

void add_changes(Retold& retold, const Unit& told, const Unit& real, const Viewer& viewer) {
  Event event = Event::for_all("");
  const std::vector<Unit::Field> heard = fields_known_to(viewer, told.fields);
  for (const Unit::Field& field : fields_known_to(viewer, real.fields)) {
    if (const Unit::Field* was = find_field(heard, field.name); was != nullptr && was->value == field.value) continue;
    add_sentence(event.text, phrase("{}: {} now {}.", real.name, field.name, field.value));
    for (const std::string* typed : {&field.name, &field.value}) note_literal(event.literals, *typed);
  }
  if (told.is_lost != real.is_lost)
    add_sentence(event.text, phrase("{} play: {}.", real.is_lost ? "Out of" : "Back in", real.name));
  if (event.text.empty()) return;
  event.who = real.side;
  if (real.is_hidden) event.to = real.side;
  for (const std::string* typed : {&real.side, &real.name}) note_literal(event.literals, *typed);
  retold.events.push_back(std::move(event));
}

}  // namespace

void add_sightings(Retold& retold, const TrueMove& move, const Viewer& viewer) {
  add_endings(retold, move);
  add_effects(retold, move, viewer);
  for (UnitId id = 0; id < move.before.roster.all().size(); ++id) {
    const Unit& told = retold.state.roster[id];
    const Unit& real = move.after->roster[id];
    if ((told.fields != real.fields || told.is_lost != real.is_lost) && is_in_sight(id, retold, move, viewer))
      add_changes(retold, told, real, viewer);
  }
}

}  // namespace murphy
