#include "murphy/engine/beliefs.hpp"

#include <algorithm>
#include <set>

#include "murphy/engine/effects.hpp"
#include "murphy/engine/interpreter.hpp"

namespace murphy {
namespace {

/// Where the pack's list of sides has the number of each one's units, it gets the number that are known.
void recount(State& state, const Pack& pack) {
  if (!pack.units.sides || pack.units.count.empty()) return;
  Value& seated = slot_in(state.saved, pack.setup[*pack.units.sides].variable);
  List sides = seated.is(Value::Kind::list) ? seated.list() : List();
  for (Value& side : sides) {
    if (!side.is(Value::Kind::record) || !state.roster.has_side(side.text())) continue;
    side.assign(std::array{Value(pack.units.count)},
                Value(std::int64_t{std::ssize(state.roster.in_play(pack.units, side.text()))}));
  }
  if (!sides.empty()) seated = Value(std::move(sides));
}

Roster roster_for(const Viewer& viewer, Roster roster) {
  roster.show_to(viewer);
  return roster;
}

/// Each effect as it truly stands, in the words that the viewer has been given.
std::vector<Effect> effects_in_line(State& believed, const State& after, const Roster& known) {
  std::vector<Effect> effects;
  std::optional<Words> unknown;
  for (const Effect& real : after.effects) {
    std::vector<Effect::Mark> marks = real.on;
    std::erase_if(marks, [&](const Effect::Mark& mark) { return !known.knows(mark.unit); });
    Effect* told = effect_with(real.id, believed);
    const auto was_glimpsed = [&](const Effect::Mark& mark) { return believed.roster.is_glimpsed(mark.unit); };
    const bool has_gone_from_view = told != nullptr && marks.empty() && !real.on.empty() &&
                                    (!told->on.empty() || told->to_pick > 0) &&
                                    std::ranges::none_of(told->on, was_glimpsed);
    if (has_gone_from_view || (told == nullptr && marks.empty())) continue;
    if (told == nullptr && !unknown) unknown = unknown_names(known);
    Effect& effect = effects.emplace_back(told != nullptr ? std::move(*told) : as_first_seen(real, known, *unknown));
    for (Effect::Mark& mark : marks) {
      const auto own = std::ranges::find(effect.on, mark.unit, &Effect::Mark::unit);
      if (own != effect.on.end()) mark.text = own->text;
    }
    effect.on = std::move(marks);
    effect.to_pick = std::min(effect.to_pick, real.to_pick);
    effect.starts_on = real.starts_on;
    effect.last_turn = real.last_turn;
    effect.awaits = real.awaits;
    if (effect.choosing && real.choosing) {
      effect.choosing->among = real.choosing->among;
      effect.choosing->is_over = real.choosing->is_over;
    }
    if (effect.to_pick == 0) effect.choosing.reset();
  }
  return effects;
}

bool is_in_word(std::string_view text, std::size_t at) {
  return at < text.size() && (is_alphanumeric(text[at]) || (!is_ascii(text[at]) && !starts_character(text[at])));
}

}  // namespace

State as_known_to(const Viewer& viewer, const State& truth, const Pack& pack) {
  State known = truth;
  known.beliefs.clear();
  known.roster.show_to(viewer);
  if (known.roster.knows_all()) return known;
  auto belief =
      std::ranges::find_if(truth.beliefs, [&](const Belief& each) { return same_name(each.side, viewer.side()); });
  if (belief == truth.beliefs.end()) belief = std::ranges::find(truth.beliefs, "", &Belief::side);
  if (belief == truth.beliefs.end()) {
    recount(known, pack);  // the game has only been set up
  } else {
    known.saved = belief->saved;
    known.effects = belief->effects;
  }
  return known;
}

void muster(State& state, const Pack& pack) try {
  recount(state, pack);
  NoChance chance;
  Events unheard;
  Interpreter interpreter(pack, chance, unheard);
  interpreter.reset(state, true);
  interpreter.units_changed();
  state.saved = std::move(interpreter.position().state.saved);
} catch (const Error&) {
  return;  // a routine that throws dice does more than count, and nothing has really happened to the units
}

std::vector<Viewer> believers_in(const State& before, const State& after) {
  std::set<std::string> sides;
  for (const State* state : {&before, &after}) {
    for (const Unit& unit : state->roster.all()) {
      if (unit.is_hidden) sides.insert({"", unit.side});
    }
  }
  std::vector<Viewer> viewers;
  std::ranges::transform(sides, std::back_inserter(viewers), Viewer::of_side);
  return viewers;
}

void reconcile(State& believed, const Viewer& viewer, const State& before, const State& after, const Pack& pack) {
  const Roster was_known = roster_for(viewer, before.roster);
  Roster known = roster_for(viewer, after.roster);
  believed.effects = effects_in_line(believed, after, known);

  Words gone;
  bool has_changed = false;
  for (UnitId id = 0; id < was_known.all().size(); ++id) {
    const bool was_there = was_known.knows(id) || believed.roster.is_glimpsed(id);
    if (was_there && !known.knows(id)) gone.push_back(was_known[id].name);
    has_changed = has_changed || was_there != known.knows(id);
  }
  believed.roster = std::move(known);
  if (!has_changed) return;
  const Words unknown = unknown_names(believed.roster);
  std::erase_if(gone, [&](const std::string& name) { return std::ranges::count(unknown, name) == 0; });
  for (auto& entry : believed.saved) entry.second = without_names(entry.second, gone);
  for (Effect& effect : believed.effects) effect = without_names(std::move(effect), gone);
  muster(believed, pack);
}

std::string without_names(std::string text, const Words& names) {
  for (const std::string& name : names) {
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
      if ((at > 0 && is_alphanumeric(text[at - 1])) || is_in_word(text, at + name.size())) continue;
      std::size_t from = at;
      if (at >= 4 && lower(text.substr(at - 4, 4)) == "the " && (at == 4 || !is_alphanumeric(text[at - 5]))) from -= 4;
      const std::string_view lead = trim(std::string_view(text).substr(0, from));
      const std::string_view blank = lead.empty() || is_one_of(lead.back(), ".!?") ? "A unit" : "a unit";
      text.replace(from, at + name.size() - from, blank);
      at = from + blank.size() - 1;
    }
  }
  return text;
}

Value without_names(const Value& value, const Words& names) {
  const auto is_one = [&](const Value& item) { return item.has_name() && std::ranges::count(names, item.text()) > 0; };
  if (is_one(value)) return Value(std::string("a unit"));
  if (value.is(Value::Kind::text)) return Value(without_names(value.text(), names));
  if (value.is(Value::Kind::list)) {
    List items;
    for (const Value& item : value.list()) {
      if (!is_one(item)) items.push_back(without_names(item, names));
    }
    return Value(std::move(items));
  }
  if (!value.is(Value::Kind::record)) return value;
  Record fields;
  for (const auto& [key, field] : value.record()) {
    if (std::ranges::count(names, key) == 0) fields.emplace_back(key, without_names(field, names));
  }
  return Value(std::move(fields));
}

Effect without_names(Effect effect, const Words& names) {
  for (std::string* words : {&effect.title, &effect.text, &effect.secret})
    *words = without_names(std::move(*words), names);
  for (Effect::Mark& mark : effect.on) mark.text = without_names(std::move(mark.text), names);
  for (auto& entry : effect.kept) entry.second = without_names(entry.second, names);
  effect.who = without_names(effect.who, names);
  if (effect.choosing) effect.choosing->each = without_names(effect.choosing->each, names);
  return effect;
}

Effect as_first_seen(Effect effect, const Roster& known, const Words& unknown) {
  const auto victims = [&] {
    Words names;
    for (const Effect::Mark& mark : effect.on) names.push_back(known[mark.unit].name);
    return listed(names);
  };
  const std::string all = victims();
  std::erase_if(effect.on, [&](const Effect::Mark& mark) { return !known.knows(mark.unit); });
  if (const std::string seen = victims(); !seen.empty() && seen != all) {
    for (std::string* words : {&effect.title, &effect.text}) *words = replaced(*words, all, seen);
    for (Effect::Mark& mark : effect.on) mark.text = replaced(mark.text, all, seen);
  }
  return without_names(std::move(effect), unknown);
}

Words unknown_names(const Roster& roster) {
  std::set<std::string_view> known;
  Words names;
  for (UnitId id = 0; id < roster.all().size(); ++id)
    roster.knows(id) ? static_cast<void>(known.insert(roster[id].name)) : names.push_back(roster[id].name);
  std::erase_if(names, [&](const std::string& name) { return known.contains(name); });
  return names;
}

}  // namespace murphy
