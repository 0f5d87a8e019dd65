// The effects that an event row ends: those of its group, and those that it names.
#include <algorithm>
#include <ranges>
#include <utility>

#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"
#include "row_effects.hpp"

namespace murphy {
namespace {

/// What falls on no one side, as the weather may, is every side's.
bool share_side(const Effect& a, const Effect& b) {
  return !a.who.known() || !b.who.known() || a.who.equals(b.who);
}

bool is_on(const Effect& effect, UnitId unit) {
  return std::ranges::count(effect.on, unit, &Effect::Mark::unit) > 0;
}

/// "Shorten sail" must not be read out on the turn that a calm takes the gale's place. It goes as a reminder does.
void take_back_words_of(const Effect& replaced, Run& run) {
  const auto newest_first = run.narrator.events() | std::views::reverse;
  const auto said = std::ranges::find(newest_first, replaced.id, &Event::speaks_for);
  if (said != newest_first.end()) said->recalls = replaced.id;
}

}  // namespace

std::vector<Event> end_its_groups(Run& run, const Effect& newcomer, Event& event) {
  const EffectRule& rule = rule_of(newcomer, run.pack);
  std::vector<Event> endings;
  if (rule.groups.empty()) return endings;
  Words titles;
  bool goes_on = false;
  std::erase_if(run.at.state.effects, [&](Effect& effect) {
    const EffectRule& old = rule_of(effect, run.pack);
    // Any that a pack has started by steps is ended even before it starts, as "replaces" would.
    if (effect.id == newcomer.id || (old.row && !effect.has_started()) || !share_side(effect, newcomer) ||
        std::ranges::find_first_of(old.groups, rule.groups) == old.groups.end())
      return false;
    // The changes that wait for a pick are still made.
    const bool is_owed = effect.choosing && old.row->has_sequel();
    if (is_owed && (!old.row->lasts || std::exchange(effect.choosing->is_over, true))) return false;
    if (effect.rule != newcomer.rule) take_back_words_of(effect, run);
    const Audience knew = audience_of(effect, old, run.at.state.roster);
    if (knew != run.at.voice.audience || effect.title.empty()) {
      if (!is_owed) endings.push_back(ending_of(effect, old, run.at.state.roster));
    } else if (effect.title == newcomer.title) {
      goes_on = effect.on.empty() && effect.to_pick == 0 && effect.text == newcomer.text;
      Effect freed = effect;
      std::erase_if(freed.on, [&](const Effect::Mark& mark) { return is_on(newcomer, mark.unit); });
      if (!freed.on.empty()) endings.push_back(ending_of(freed, old, run.at.state.roster));
    } else if (std::ranges::count(titles, effect.title) == 0) {
      titles.push_back(effect.title);
    }
    return !is_owed;
  });
  if (!titles.empty() || goes_on)
    add_sentence(event.hidden || rule.row->hides_rule ? event.secret : event.text,
                 titles.empty() ? "So it goes on as before." : phrase("This replaces {}.", listed(titles)));
  return endings;
}

void end_by_name(Run& run, const Effect& ender, const Words& names, std::vector<Event>& news) {
  const Roster& roster = run.at.state.roster;
  const auto is_freed = [&](const Effect::Mark& mark) { return ender.on.empty() || is_on(ender, mark.unit); };
  std::erase_if(run.at.state.effects, [&](Effect& effect) {
    const EffectRule& rule = rule_of(effect, run.pack);
    if (effect.id == ender.id || !share_side(effect, ender) ||
        std::ranges::none_of(names, [&](const std::string& name) { return goes_by(rule, name); }))
      return false;
    Effect ended = effect;
    std::erase_if(ended.on, std::not_fn(is_freed));
    if (ended.on.empty() && !effect.on.empty()) return false;
    Event ending = ending_of(ended, rule, roster);
    const auto is_same = [&](const Event& said) {
      return said.title == ending.title && said.text == ending.text && said.secret == ending.secret &&
             said.to == ending.to;
    };
    if (std::ranges::none_of(news, is_same)) news.push_back(std::move(ending));
    std::erase_if(effect.on, is_freed);
    return effect.on.empty();
  });
}

}  // namespace murphy
