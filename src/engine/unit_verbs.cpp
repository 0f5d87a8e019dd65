// Named units: joining, being lost, being picked, and having effects put on them.
#include <algorithm>

#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/script.hpp"
#include "murphy/engine/sides.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

enum class Lost : std::uint8_t { left_out, included };

/// A unit or its name, or a list of them. What is unknown is no unit.
UnitIds units_in(Run& run, const Value& value, Lost lost = Lost::left_out) {
  const Roster& roster = run.at.state.roster;
  UnitIds ids;
  for (const Value& item : value.as_list()) {
    if (!item.known()) continue;
    run.meter.spend(std::ssize(roster.all()) / 4);
    const Value side =
        item.is(Value::Kind::record) && item.field("side").known() ? item.field("side") : run.at.voice.who;
    const std::string usual_side = side.known() ? side.text() : "";
    auto id = roster.find_unless_lost(item.text(), usual_side);
    if (!id && lost == Lost::included) {
      const UnitIds own = roster.called(phrase("{}:{}", usual_side, item.text()));
      id = (own.empty() ? roster.called(item.text()) : own).back();
    }
    if (id && std::ranges::count(ids, *id) == 0) ids.push_back(*id);
  }
  return ids;
}

void put_on(Run& run, const EffectRule& rule, Effect& effect, const UnitIds& units) {
  for (const UnitId id : units) {
    run.push_frame(&rule, run.locals());
    slot_in(run.locals(), "unit") = run.at.state.roster.record_of(id);
    effect.on.push_back({id, run.text_of(rule.units.each)});
    run.at.frames.pop_back();
  }
}

std::string place_of_pick(std::int64_t effect) {
  return phrase("pick {}", effect);
}

void follow_pick(Run& run, std::int64_t effect_id, const UnitIds& picked) {
  State& state = run.at.state;
  const auto find = [&] { return std::ranges::find(state.effects, effect_id, &Effect::id); };
  if (find()->choosing) return land_pick(run, effect_id, picked);
  find()->to_pick = 0;
  Effect effect = *find();
  const EffectRule& rule = rule_of(effect, run.pack);
  run.offset = rule.offset;
  const Voice voice = std::exchange(run.at.voice, {effect.who, effect.audience});
  run.push_frame(&rule, effect.kept);
  slot_in(run.locals(), "effect") = Value(effect.id);
  slot_in(run.locals(), "picked") = Value(run.unit_records.of(state.roster, picked));

  const Words names = state.roster.names_of(picked);
  const std::size_t first = run.narrator.events().size();
  const std::size_t depth = run.at.agenda.size();
  run.at.agenda.emplace_back(task::NextStep{&rule.units.picked, 0, false});
  work_down_to(run, depth);
  if (run.narrator.events().size() == first)
    emit(run, effect_event(effect, rule, state.roster, phrase("The choice falls on {}.", listed(names))));
  Event& said = run.narrator.events()[first];
  if (said.title.empty()) said.title = effect.title;
  slot_in(said.values, "units") = Value(List(names.begin(), names.end()));

  const Value on = rule.units.on ? run.value_of(*rule.units.on) : run.look_up("picked");
  put_on(run, rule, effect, units_in(run, on));
  if (const auto standing = find(); standing != state.effects.end()) {
    standing->on = std::move(effect.on);
    // The row's secret was about the pick.
    if (rule.secret.empty()) standing->secret.clear();
    if (standing->on.empty()) state.effects.erase(standing);
  }
  run.at.frames.pop_back();
  run.at.voice = voice;
}

/// A name that skipped a number would count the hidden unit that has it, so the hidden unit gives way.
void make_room_for(Run& run, const std::string& side, const std::string& name) {
  Roster& roster = run.at.state.roster;
  for (const UnitId id : roster.has_hidden() ? roster.in_play(run.pack.units, side) : UnitIds()) {
    if (!same_name(roster[id].name, name)) continue;
    Unit unit = roster[id];
    unit.name = roster.free_name(side, name);
    Event event = Event::for_all(phrase("The hidden {} is called {} from now on.", name, unit.name));
    event.who = event.to = unit.side;
    event.role = Role::aside;
    roster.replace(id, std::move(unit), run.pack.units);
    run.narrator.interject(std::move(event));
  }
}

}  // namespace

Value units_of(Run& run, std::string_view side, std::string_view kind) {
  const Roster& roster = run.at.state.roster;
  if (roster.empty()) return {};
  const UnitRecords::InPlay& units = run.unit_records.in_play(roster, run.pack.units, side, kind);
  if (!units.records.known()) return {};
  run.meter.spend((std::ssize(units.ids) / 4) + (std::ssize(roster.all()) / 64));
  if (Chance& chance = run.thrower.chance(); chance.wants_occasions())
    chance.note(Script::place_of_list(run.at.voice.who.has_name() ? run.at.voice.who.text() : ""),
                std::vector<std::int64_t>(units.ids.begin(), units.ids.end()));
  return units.records;
}

void involve_units(Run& run, const EffectRule& rule, Effect& effect) {
  if (run.at.state.roster.empty()) return;
  if (rule.units.pick) {
    const Value choices = effect.who.known() ? units_of(run, effect.who.text(), rule.units.kind) : Value();
    if (choices.known())
      effect.to_pick = std::clamp<std::int64_t>(run.value_of(*rule.units.pick).number(), 0, std::ssize(choices.list()));
  } else if (rule.units.on) {
    put_on(run, rule, effect, units_in(run, run.value_of(*rule.units.on)));
  }
  if (effect.to_pick == 0 && effect.on.empty()) return;
  for (const auto& name : rule.units.keeps) slot_in(effect.kept, name) = run.look_up(name);
}

void answer_pick(Run& run, const OpenPick& pick, UnitIds picked) {
  State& state = run.at.state;
  run.meter.spend((std::ssize(state.effects) / 16) + std::ssize(pick.choices));
  std::vector<Subject> left;
  for (const UnitId id : pick.choices) {
    if (std::ranges::count(picked, id) == 0) left.push_back({id});
  }
  for (const Subject& unit : choose_by_dice(run, std::move(left), pick.count - std::ssize(picked)))
    picked.push_back(*unit.id);
  // Steps may tell the picks apart by their order, which must be the same for those who know only some of them.
  UnitIds hidden;
  std::ranges::copy_if(picked, std::back_inserter(hidden), [&](UnitId id) { return state.roster[id].is_hidden; });
  std::erase_if(picked, [&](UnitId id) { return state.roster[id].is_hidden; });
  picked.insert(picked.end(), hidden.begin(), hidden.end());
  run.thrower.chance().note(place_of_pick(pick.effect), std::vector<std::int64_t>(picked.begin(), picked.end()));
  follow_pick(run, pick.effect, picked);
}

void work(Run& run, const task::PickByDice& picks) {
  run.narrator.settle();
  Chance& chance = run.thrower.chance();
  const bool looks_at_all = chance.is_replay() || run.at.state.roster.has_hidden();
  // An answer may lose units or open another pick, so the next is looked for afresh.
  const auto pick = next_pick(run.at.state, run.pack, looks_at_all ? picks.passed : picks.after_effect);
  if (!pick) return;
  const bool is_for_dice = !chance.is_replay() && (pick->effect > picks.after_effect || pick->to_name == 0);
  run.at.agenda.emplace_back(task::PickByDice{picks.after_effect, is_for_dice ? picks.passed : pick->effect});
  if (is_for_dice) answer_pick(run, *pick, {});
  if (!chance.is_replay()) return;
  UnitIds known;
  for (const std::int64_t unit : chance.recall(place_of_pick(pick->effect)).value_or(std::vector<std::int64_t>())) {
    if (std::ranges::count(pick->choices, static_cast<UnitId>(unit)) > 0) known.push_back(static_cast<UnitId>(unit));
  }
  if (!known.empty()) follow_pick(run, pick->effect, known);
}

void work(Run& run, const task::Recount& /*recount*/) {
  if (const auto routine = run.pack.units.changed) run.schedule(run.pack.routines[*routine].steps, {});
}

void lose_units(Run& run, const UnitIds& units) {
  State& state = run.at.state;
  for (const UnitId id : units) state.roster.lose(id);
  const auto first = std::ssize(run.at.agenda);
  for (const Effect& effect : state.effects) {
    for (const Effect::Mark& mark : effect.on) {
      if (std::ranges::count(units, mark.unit) > 0) run.at.agenda.emplace_back(task::Mourn{effect.id, mark.unit});
    }
  }
  std::reverse(run.at.agenda.begin() + first, run.at.agenda.end());
  std::erase_if(state.effects, [&](const Effect& effect) {
    return !units.empty() && effect.to_pick > 0 && choices_for(effect, state, run.pack).empty();
  });
}

void work(Run& run, const task::Mourn& mourn) {
  State& state = run.at.state;
  const auto found = std::ranges::find(state.effects, mourn.effect, &Effect::id);
  if (found == state.effects.end()) return;
  std::erase_if(found->on, [&](const Effect::Mark& mark) { return mark.unit == mourn.unit; });
  const Effect effect = *found;  // NOLINT(performance-unnecessary-copy-initialization): the original may be erased
  const EffectRule& rule = rule_of(effect, run.pack);
  run.offset = rule.offset;
  if (rule.units.lost) {
    schedule_handler(run, effect, *rule.units.lost, {{"unit", state.roster.record_of(mourn.unit)}});
  } else if (effect.on.empty()) {
    state.effects.erase(found);
    const std::string lead = phrase("With {} gone, this is over", state.roster[mourn.unit].name);
    Event event =
        effect_event(effect, rule, state.roster, rule.name.empty() ? phrase("{}: {}", lead, effect.text) : lead + ".");
    event.role = Role::aside;
    event.confine_to(state.roster.audience_of(mourn.unit));
    emit(run, std::move(event));
  }
}

void perform(Run& run, const verb::Lose& lose) {
  run.require_game_may_change();
  if (!run.at.state.roster.empty()) lose_units(run, units_in(run, run.value_of(lose.units)));
}

void perform(Run& run, const verb::Update& update) {
  run.require_game_may_change();
  if (run.at.state.roster.empty()) return;
  std::vector<Voice> units;
  for (const UnitId id : units_in(run, run.value_of(update.units), Lost::included))
    units.push_back({.subject = Subject{id}});
  std::vector<Change> changes;
  for (const auto& [field, expr] : update.fields) {
    const Value value = run.value_of(expr);
    if (!value.known()) continue;
    changes.push_back({Change::How::set, field, std::nullopt, value.text()});
    keep_within(limits::unit_field, changes.back().value.size());
  }
  Event unsaid;
  make_changes(run, changes, units, unsaid);
}

void perform(Run& run, const verb::Join& join) {
  run.require_game_may_change();
  State& state = run.at.state;
  const std::string side = run.at.voice.who.known() ? run.at.voice.who.text() : "";
  if (!state.roster.has_side(side)) return;
  run.meter.spend(std::ssize(state.roster.all()) / 4);
  const bool is_hidden = !run.at.voice.audience.is_everyone() || find_side(run.pack.units.hidden_sides, side);
  const std::string name =
      state.roster.free_name(side, run.value_of(join.name).text(), is_hidden ? Viewer::referee() : Viewer::players());
  make_room_for(run, side, name);
  state.roster.add(
      {.side = side, .name = name, .kind = join.kind ? run.value_of(*join.kind).text() : "", .is_hidden = is_hidden},
      run.pack.units);
  if (join.list) add_to(run, *join.list, Value(name));
}

}  // namespace murphy
