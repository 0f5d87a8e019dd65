#include "murphy/app/standing.hpp"

#include <algorithm>
#include <utility>

#include "murphy/engine/drawn_rows.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/interpreter.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/engine/sides.hpp"

namespace murphy {
namespace {

UnitView::Burden burden_of(const Effect& effect, const Effect::Mark& mark, const EffectView& view) {
  const bool has_only_secret = mark.text.empty() && effect.text.empty();
  UnitView::Burden burden{.title = effect.title,
                          .text = mark.text.empty() ? (has_only_secret ? effect.secret : effect.text) : mark.text,
                          .audience = has_only_secret ? Audience::referee() : view.audience,
                          .name = view.secrets ? view.secrets->name : "",
                          .is_typed = view.label.empty()};
  if (!view.has_secret_timer || burden.audience.is_referee_only) burden.timing = view.timing;
  return burden;
}

void add_units_and_effects(const Viewer& viewer, const State& known, const Pack& pack, Standing& standing) {
  const Roster& roster = known.roster;
  const auto views_of = [&](const UnitIds& ids) {
    std::vector<UnitView> views;
    for (std::string& handle : roster.handles_of(ids)) {
      const UnitId id = ids[views.size()];
      const Unit& unit = roster[id];
      UnitView& view = views.emplace_back(UnitView{unit.side, unit.name, std::move(handle), unit.kind, unit.is_hidden,
                                                   fields_known_to(viewer, unit.fields)});
      if (viewer.is_referee()) view.values = roster.record_of(id).record();
    }
    return views;
  };
  const UnitIds ids = roster.in_play(pack.units);
  standing.units = views_of(ids);
  standing.lost_units = views_of(roster.lost());
  std::map<UnitId, std::size_t> places;
  for (const UnitId id : ids) places.emplace(id, places.size());
  for (const Effect& effect : known.effects) {
    EffectView view = view_of(effect, rule_of(effect, pack), roster, viewer);
    if (!view.audience.includes(viewer)) continue;
    for (const Effect::Mark& mark : effect.on) {
      UnitView::Burden burden = burden_of(effect, mark, view);
      if (places.contains(mark.unit) && burden.audience.includes(viewer))
        standing.units[places[mark.unit]].effects.push_back(std::move(burden));
    }
    standing.effects.push_back(std::move(view));
  }
}

std::vector<PickView> picks_of(const Viewer& viewer, const State& known, const Pack& pack, std::size_t most) {
  std::vector<PickView> picks;
  for (auto open = next_pick(known, pack, 0); open && picks.size() < most;
       open = next_pick(known, pack, open->effect)) {
    const Effect& effect = *std::ranges::find(known.effects, open->effect, &Effect::id);
    if (!audience_of(effect, rule_of(effect, pack), known.roster).includes(viewer)) continue;
    PickView& pick = picks.emplace_back(PickView{open->side, open->title, effect.text, open->kind, open->count,
                                                 open->to_name, open->by_opponent, open->picker});
    for (const std::string& handle : known.roster.handles_of(open->choices)) {
      const Unit& unit = known.roster[open->choices[pick.choices.size()]];
      pick.choices.push_back({unit.name, handle, unit.is_hidden});
    }
  }
  return picks;
}

template <class Wanted>
std::vector<Waiting> waiting_in(const State& state, const Pack& pack, Wanted wanted) {
  std::vector<Waiting> all;
  for (const Effect& effect : state.effects) {
    const EffectRule& rule = rule_of(effect, pack);
    const Waiting waiting{.effect = rule.row && !effect.title.empty() ? effect.title : rule.name,
                          .triggers = happenings_of(effect, rule)};
    if (waiting.triggers.empty() || effect.starts_on || !wanted(effect, rule)) continue;
    if (std::ranges::count(all, waiting) == 0) all.push_back(waiting);
  }
  return all;
}

}  // namespace

Standing standing_of(const Viewer& viewer, const State& known, const Pack& pack) {
  Standing standing{.title = pack.title, .turn = known.turn, .sides = sides_of(known, pack)};
  add_units_and_effects(viewer, known, pack, standing);
  for (const SideFields& each : known.side_fields) {
    if (auto seen = fields_known_to(viewer, each.fields); !seen.empty())
      standing.side_fields.push_back({each.side, std::move(seen)});
  }
  // The order in which they first changed may be a secret.
  std::ranges::sort(standing.side_fields, {}, [&](const SideFields& each) {
    return std::pair(std::ranges::find(standing.sides, each.side), each.side);
  });
  standing.picks = picks_of(viewer, known, pack, known.effects.size());
  std::string words;
  for (const EffectView& effect : known.literals.empty() ? std::span<const EffectView>() : standing.effects) {
    const Event said = summary_of(effect, effect.title);
    words += phrase("{}\n{}\n{}\n", said.text, said.secret, effect.secrets ? effect.secrets->name : "");
  }
  std::ranges::copy_if(known.literals, std::back_inserter(standing.literals),
                       [&](const std::string& typed) { return contains(words, typed); });
  if (!viewer.is_referee()) return standing;
  standing.waiting = waiting_in(known, pack, [](const Effect&, const EffectRule&) { return true; });
  for (const Table& table : pack.named_tables()) {
    const auto drawn = known.drawn.find(drawn_key(pack, table));
    if (drawn != known.drawn.end() && drawn->second.size() > 0)
      standing.drawn.push_back({table.name, drawn->second.each_copy()});
  }
  return standing;
}

std::vector<Unit> units_known_to(const Viewer& viewer, const State& truth) {
  std::vector<Unit> units;
  for (const Unit& unit : truth.roster.all()) {
    if (!unit.is_hidden || viewer.shares_secrets_of(unit.side))
      units.emplace_back(unit).fields = fields_known_to(viewer, unit.fields);
  }
  return units;
}

std::vector<Event> pack_status(const State& known, const Pack& pack) {
  Events events;
  NoChance chance;
  Interpreter interpreter(pack, chance, events);
  interpreter.reset(known, true);
  interpreter.run(pack.status);
  return {events.all().begin(), events.all().end()};
}

Words forced_pick(std::span<const PickView> picks) {
  for (const PickView& pick : picks) {
    // Only a side's oldest pick can be answered.
    const auto comes_first = [&](const PickView& other) {
      return other.side.empty() || pick.side.empty() || other.side == pick.side;
    };
    if (pick.count < std::ssize(pick.choices) || &*std::ranges::find_if(picks, comes_first) != &pick) continue;
    Words handles;
    for (const bool is_hidden : {false, true}) {
      for (const PickView::Choice& choice : pick.choices) {
        if (choice.is_hidden == is_hidden) handles.push_back(choice.handle);
      }
    }
    return handles;
  }
  return {};
}

Cues cues_after(const State& before, const State& after, const Pack& pack) {
  constexpr std::size_t most_picks = 6;
  const bool is_new_turn = after.turn > before.turn;
  const auto count_open = [](const State& state) {
    return std::ranges::count_if(state.effects, [](const Effect& effect) { return effect.to_pick > 0; });
  };
  Cues cues;
  if (is_new_turn || count_open(after) != count_open(before) || next_pick(after, pack, before.effects_started))
    cues.picks = picks_of(Viewer::referee(), after, pack, most_picks);
  // A hidden effect that says when it is to be recalled offers its own triggers then. A brief one leaves them to the
  // status.
  const auto is_untold = [&](const Effect& effect, const EffectRule& rule) {
    return effect.id <= before.effects_started && rule.brief.empty() &&
           !(rule.remind && effect.has_started() && audience_of(effect, rule, after.roster).is_referee_only);
  };
  if (is_new_turn) cues.waiting = waiting_in(after, pack, is_untold);
  return cues;
}

}  // namespace murphy
