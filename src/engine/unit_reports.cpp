#include "murphy/engine/unit_reports.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"

namespace murphy {
namespace {

std::string fields_text(const Unit& unit, bool secret) {
  Words parts;
  if (!secret && !unit.kind.empty()) parts.push_back(unit.kind);
  for (const Unit::Field& field : unit.fields) {
    if (field.is_secret != secret) continue;
    parts.push_back(same_name(field.name, "referee only") ? field.value : phrase("{}: {}", field.name, field.value));
  }
  return parts.empty() ? "" : as_sentence(join(parts, "; "));
}

}  // namespace

Event unit_report(UnitId id, const State& state, const Pack& pack) {
  const Unit& unit = state.roster[id];
  Event event{
      .who = unit.side, .title = unit.name, .text = fields_text(unit, false), .secret = fields_text(unit, true)};
  event.role = Role::aside;
  for (const std::string* typed : {&event.title, &event.text, &event.secret}) note_literal(event.literals, *typed);
  List effects;
  for (const Effect& effect : state.effects) {
    const auto mark = std::ranges::find(effect.on, id, &Effect::Mark::unit);
    if (mark == effect.on.end()) continue;
    effects.emplace_back(effect.name);
    const EffectRule& rule = rule_of(effect, pack);
    const std::string& words = mark->text.empty() ? (effect.text.empty() ? effect.secret : effect.text) : mark->text;
    const bool is_secret = rule.hidden || (mark->text.empty() && effect.text.empty());
    std::string line = effect.title.empty() ? "" : effect.title + ":";
    add_sentence(line, as_sentence(words));
    if (effect.secret.empty() || is_secret) add_sentence(line, timing_of(effect));
    extend(is_secret ? event.secret : event.text, "\n", line);
    if (rule.name.empty()) note_literal(event.literals, words);
  }
  event.values = state.roster.record_of(id).record();
  std::erase_if(event.values, [](const auto& value) { return is_among(value.first, {"name", "side"}); });
  slot_in(event.values, "effects") = Value(std::move(effects));
  return event;
}

std::string OpenPick::wanted() const {
  return counted(count, kind.empty() ? "unit" : kind + " unit");
}

std::optional<OpenPick> next_pick(const State& state, const Pack& pack, std::int64_t after_effect) {
  for (const Effect& effect : state.effects) {
    if (effect.to_pick == 0 || effect.id <= after_effect) continue;
    const std::string& kind = rule_of(effect, pack).units.kind;
    UnitIds choices = state.roster.in_play(pack.units, effect.who.text(), kind);
    if (choices.empty()) continue;
    return OpenPick{effect.id,
                    effect.who.text(),
                    effect.title.empty() ? effect.name : effect.title,
                    kind,
                    std::min<std::int64_t>(effect.to_pick, std::ssize(choices)),
                    std::move(choices)};
  }
  return std::nullopt;
}

std::vector<OpenPick> open_picks(const State& state, const Pack& pack) {
  std::vector<OpenPick> picks;
  while (auto next = next_pick(state, pack, picks.empty() ? 0 : picks.back().effect)) picks.push_back(std::move(*next));
  return picks;
}

OpenPick pick_answered_by(const UnitIds& units, const State& state, const Pack& pack) {
  if (units.empty()) throw UnplacedError("name the units that were picked");
  const Unit& first = state.roster[units.front()];
  for (const UnitId id : units) {
    if (const Unit& unit = state.roster[id]; unit.side != first.side)
      throw UnplacedError(phrase("a pick is from one side, but {} is with {} and {} is with {}", first.name, first.side,
                                 unit.name, unit.side));
  }
  const std::vector<OpenPick> picks = open_picks(state, pack);
  const auto pick = std::ranges::find_if(picks, [&](const OpenPick& each) { return same_name(each.side, first.side); });
  if (pick == picks.end()) {
    throw UnplacedError(picks.empty() ? "no pick is open"
                                      : phrase("no pick is open among the units of {}. The next is for {} ({})",
                                               first.side, picks[0].title, picks[0].side));
  }
  for (const UnitId id : units) {
    if (std::ranges::count(pick->choices, id) > 0) continue;
    throw UnplacedError(phrase("{} takes {}, and {} is not one. Choose from {}", pick->title, pick->wanted(),
                               state.roster[id].name, shortened(listed(state.roster.names_of(pick->choices)), 400)));
  }
  if (std::ssize(units) != pick->count)
    throw UnplacedError(phrase("{} ({}) takes {}, not {}. Name them all at once, whoever picks them", pick->title,
                               pick->side, pick->wanted(), units.size()));
  return *pick;
}

}  // namespace murphy
