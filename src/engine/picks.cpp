#include "murphy/engine/picks.hpp"

#include <algorithm>
#include <array>

#include "murphy/base/names.hpp"
#include "murphy/engine/aim.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/sides.hpp"

namespace murphy {

std::string units_wanted(std::int64_t count, const std::string& kind) {
  // "2 ships", but "2 infantry units", and likewise for any kind whose plural may not be a plain s.
  const auto ends_in = [&](std::string_view ending) { return lower(kind).ends_with(ending); };
  const bool is_countable =
      !kind.empty() && !contains(kind, " ") &&
      std::ranges::none_of(std::array{"y", "s", "x", "h", "man", "foot", "horse", "craft", "armour", "armor"}, ends_in);
  return counted(count, is_countable ? kind : (kind.empty() ? "unit" : kind + " unit"));
}

UnitIds choices_for(const Effect& effect, const State& state, const Pack& pack) {
  if (!effect.choosing) return state.roster.in_play(pack.units, effect.who.text(), rule_of(effect, pack).units.kind);
  UnitIds ids = effect.choosing->among;
  // A unit that has joined the side since the row came up may be picked too.
  if (const auto& row = rule_of(effect, pack).row;
      row && row->target && !row->target->having && !row->target->is_other && effect.who.has_name()) {
    Target target = *row->target;
    take_side_from(target, sides_of(state, pack), pack.units);
    ids = units_fitting(target, effect.who.text(), state.roster, pack.units);
  }
  std::erase_if(ids, [&](UnitId id) {
    return state.roster[id].is_lost != effect.choosing->is_among_lost || !state.roster.knows(id);
  });
  return ids;
}

std::optional<OpenPick> next_pick(const State& state, const Pack& pack, std::int64_t after_effect) {
  for (const Effect& effect : state.effects) {
    if (effect.to_pick == 0 || effect.id <= after_effect) continue;
    const EffectRule& rule = rule_of(effect, pack);
    const Picker picker = effect.choosing ? effect.choosing->picker : rule.units.picker;
    const std::string kind = effect.choosing ? so_many(1, effect.choosing->noun).substr(2) : rule.units.kind;
    OpenPick pick{.effect = effect.id,
                  .side = effect.who.has_name() ? effect.who.text() : "",
                  .title = effect.title.empty() ? (rule.name.empty() ? effect.name : rule.name) : effect.title,
                  .kind = kind == "unit" ? "" : (kind.ends_with(" unit") ? kind.substr(0, kind.rfind(' ')) : kind),
                  .choices = choices_for(effect, state, pack),
                  .picker = picker};
    if (pick.choices.empty()) continue;
    pick.count = std::min<std::int64_t>(effect.to_pick, std::ssize(pick.choices));
    const auto in_sight = std::ranges::count_if(pick.choices, [&](UnitId id) { return !state.roster[id].is_hidden; });
    const bool is_owners = picker == Picker::owner || picker == Picker::referee;
    pick.to_name = is_owners ? pick.count : std::min<std::int64_t>(pick.count, in_sight);
    const bool is_shared = picker == Picker::both && pick.to_name == pick.count;
    if (!is_owners) pick.by_opponent = is_shared ? (pick.to_name + 1) / 2 : pick.to_name;
    return pick;
  }
  return std::nullopt;
}

std::vector<OpenPick> open_picks(const State& state, const Pack& pack) {
  std::vector<OpenPick> picks;
  while (auto next = next_pick(state, pack, picks.empty() ? 0 : picks.back().effect)) picks.push_back(std::move(*next));
  return picks;
}

OpenPick pick_answered_by(const UnitIds& units, std::string_view title, const State& state, const Pack& pack) {
  if (units.empty()) throw UnplacedError("name the units that were picked");
  const Unit& first = state.roster[units.front()];
  std::vector<OpenPick> picks = open_picks(state, pack);
  Words titles;
  std::ranges::transform(picks, std::back_inserter(titles), &OpenPick::title);
  std::erase_if(picks, [&](const OpenPick& each) { return !title.empty() && slug(each.title) != slug(title); });
  if (picks.empty() && !titles.empty()) throw UnplacedError(unknown_name("event to pick for", title, titles));
  const auto pick = std::ranges::find_if(
      picks, [&](const OpenPick& each) { return each.side.empty() || same_name(each.side, first.side); });
  for (const UnitId id : pick != picks.end() && pick->side.empty() ? UnitIds() : units) {
    if (const Unit& unit = state.roster[id]; unit.side != first.side)
      throw UnplacedError(
          phrase("a pick is from one side, but {} is with {} and {} is with {}. Answer one side at a time", first.name,
                 first.side, unit.name, unit.side));
  }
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
    throw UnplacedError(phrase("{}{} takes {}, not {}. Name them all at once, whoever picks them", pick->title,
                               pick->side.empty() ? "" : phrase(" ({})", pick->side),
                               units_wanted(pick->to_name, pick->kind), units.size()));
  for (const UnitId id : std::span(units).first(static_cast<std::size_t>(pick->by_opponent))) {
    if (!state.roster[id].is_hidden) continue;
    throw UnplacedError(phrase("{} is hidden, and the opponent picks only among the units that he knows. His {} first",
                               state.roster[id].name,
                               pick->by_opponent == 1 ? "pick comes" : phrase("{} picks come", pick->by_opponent)));
  }
  return *pick;
}

}  // namespace murphy
