#include "cues.hpp"

#include <algorithm>

#include "murphy/engine/effects.hpp"
#include "murphy/engine/unit_reports.hpp"

namespace murphy {
Words waiting_triggers(const State& state, std::int64_t newest_effect, const Pack& pack, bool all) {
  Words waiting;
  for (const Effect& effect : state.effects) {
    const EffectRule& rule = rule_of(effect, pack);
    if (rule.ends_on.empty() || effect.starts_on || effect.id > newest_effect || (!all && rule.hidden && rule.remind))
      continue;
    const std::string triggers = phrase("{} (trigger {})", rule.name, listed(rule.ends_on, "or"));
    if (std::ranges::count(waiting, triggers) == 0) waiting.push_back(triggers);
  }
  return waiting.empty() ? waiting : Words{phrase("Waiting: {}.", join(waiting, "; "))};
}

Words cues_after(const State& before, const State& after, const Pack& pack) {
  constexpr std::size_t most_picks = 6;
  const bool is_new_turn = after.turn > before.turn;
  const auto count_open = [](const State& state) {
    return std::ranges::count_if(state.effects, [](const Effect& effect) { return effect.to_pick > 0; });
  };
  Words cues;
  const bool picks_have_changed =
      count_open(after) != count_open(before) || next_pick(after, pack, before.effects_started);
  for (auto pick = is_new_turn || picks_have_changed ? next_pick(after, pack, 0) : std::nullopt;
       pick && cues.size() < most_picks; pick = next_pick(after, pack, pick->effect)) {
    cues.push_back(phrase("To pick for {} ({}): {} from {}.", pick->title, pick->side, pick->wanted(),
                          shortened(listed(after.roster.names_of(pick->choices)), 300)));
  }
  if (is_new_turn)
    std::ranges::move(waiting_triggers(after, before.effects_started, pack, false), std::back_inserter(cues));
  return cues;
}

}  // namespace murphy
