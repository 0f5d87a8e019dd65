// What an event row says, changes and rolls as each turn starts.
#include <algorithm>

#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"
#include "row_effects.hpp"

namespace murphy {
namespace {

void say_each_turn(Run& run, const Effect& effect, std::span<const Voice> victims) {
  const EffectRule& whole = rule_of(effect, run.pack);
  Aim aim = usual_aim(run.at.voice);
  for (const Voice& victim : victims) {
    if (victim.subject) aim.is_on_units = true, aim.units.push_back(*victim.subject);
  }
  run.aim = &aim;
  run.thrower.label = {nullptr, effect.title};
  const std::string words = [&] {
    const Speaking speaking(run, as_rolled(run, effect));
    return run.text_of(whole.row->words_each_turn);
  }();
  run.aim = nullptr;
  const std::string whom = whom_in_words(aim, run.at.state.roster);
  Event event = effect_event(effect, whole, run.at.state.roster,
                             aim.is_on_units && !contains(words, whom) ? phrase("For {}: {}", whom, words) : words);
  if (!effect.on.empty()) event.values.emplace_back("units", names_as_value(aim.units, run.at.state.roster));
  const auto is_name = [](const Template::Hole& hole) { return hole.formula.expr.as<Expr::Name>() != nullptr; };
  if (whole.row->changes_each_turn().empty() && std::ranges::all_of(whole.row->words_each_turn.holes, is_name))
    event.speaks_for = effect.id;
  emit(run, std::move(event));
}

void change_each_turn(Run& run, Effect effect, std::span<const Voice> victims) {
  const EffectRule& whole = rule_of(effect, run.pack);
  std::vector<Subject> units;
  for (const Voice& victim : victims) {
    if (victim.subject) units.push_back(*victim.subject);
  }
  Event said;
  const Changed changed = make_changes_of(run, effect, whole.row->changes_each_turn(), victims, said);
  Event event =
      said.text.empty() ? Event::for_referee("") : effect_event(effect, whole, run.at.state.roster, said.text);
  if (said.text.empty()) event.title = effect.title;
  add_sentence(event.secret, said.secret);
  if (!units.empty()) event.values.emplace_back("units", names_as_value(units, run.at.state.roster));
  if (!said.text.empty() || !said.secret.empty()) emit(run, std::move(event));
  if (!changed.in_sight.empty()) emit_news(run, {Event::for_all(changed.in_sight)});
  if (follow_changes(run, changed, effect) > 0 && effect.on.empty()) drop_effect(run.at.state, effect.id);
}

}  // namespace

void recur(Run& run, const Effect& effect) {
  const EffectRule& whole = rule_of(effect, run.pack);
  const RowRule& rule = *whole.row;
  if (effect.to_pick > 0 || !rule.recurs()) return;
  const Speaking speaking(run, voice_of(effect, whole));
  const std::vector<Voice> victims = victims_of(run, effect, rule);
  // Murphy makes the change where it keeps the field. For any other victim, or a secret field, the words stand.
  std::vector<Voice> changed;
  std::vector<Voice> told;
  for (const Voice& victim : victims) {
    const Speaking reckoning(run, as_rolled(run, effect));
    const Kept kept = how_kept(run, rule.changes_each_turn(), victim);
    if (kept != Kept::not_at_all) changed.push_back(victim);
    if (kept != Kept::without_words) told.push_back(victim);
  }
  if (!told.empty() && !rule.words_each_turn.empty()) say_each_turn(run, effect, told);
  if (!changed.empty()) change_each_turn(run, effect, changed);
  schedule_rolls(run, rule.rolls_each_turn, victims);
}

}  // namespace murphy
