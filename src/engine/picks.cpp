#include "murphy/engine/picks.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/engine/effects.hpp"

namespace murphy {

std::string units_wanted(std::int64_t count, const std::string& kind) {
  return counted(count, kind.empty() ? "unit" : kind + " unit");
}

std::optional<OpenPick> next_pick(const State& state, const Pack& pack, std::int64_t after_effect) {
  for (const Effect& effect : state.effects) {
    if (effect.to_pick == 0 || effect.id <= after_effect) continue;
    const EffectRule& rule = rule_of(effect, pack);
    OpenPick pick{.effect = effect.id,
                  .side = effect.who.text(),
                  .title = effect.title.empty() ? rule.name : effect.title,
                  .kind = rule.units.kind,
                  .choices = state.roster.in_play(pack.units, effect.who.text(), rule.units.kind),
                  .is_owners = rule.units.picker == Picker::owner};
    if (pick.choices.empty()) continue;
    pick.count = std::min<std::int64_t>(effect.to_pick, std::ssize(pick.choices));
    const auto in_sight = std::ranges::count_if(pick.choices, [&](UnitId id) { return !state.roster[id].is_hidden; });
    pick.to_name = pick.is_owners ? pick.count : std::min<std::int64_t>(pick.count, in_sight);
    const bool is_shared = rule.units.picker == Picker::both && pick.to_name == pick.count;
    if (!pick.is_owners) pick.by_opponent = is_shared ? (pick.to_name + 1) / 2 : pick.to_name;
    return pick;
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
    throw UnplacedError(phrase("{} takes {}, and {} is not one. Choose from {}", pick->title,
                               units_wanted(pick->to_name, pick->kind), state.roster[id].name,
                               shortened(listed(state.roster.names_of(pick->choices)), 400)));
  }
  if (!Range{pick->to_name, pick->count}.holds(std::ssize(units)))
    throw UnplacedError(phrase("{} ({}) takes {}, not {}. Name them all at once, whoever picks them", pick->title,
                               pick->side, units_wanted(pick->to_name, pick->kind), units.size()));
  for (const UnitId id : std::span(units).first(static_cast<std::size_t>(pick->by_opponent))) {
    if (!state.roster[id].is_hidden) continue;
    throw UnplacedError(phrase("{} is hidden, and the opponent picks only among the units that he knows. His {} first",
                               state.roster[id].name,
                               pick->by_opponent == 1 ? "pick comes" : phrase("{} picks come", pick->by_opponent)));
  }
  return *pick;
}

}  // namespace murphy
