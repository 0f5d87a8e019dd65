// Starting and ending lasting effects, and running their steps as turns pass and things happen.
#include <algorithm>
#include <tuple>
#include <utility>

#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/expr/functions.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

using Moment = task::Fire::Moment;

void word_effect(Run& run, const EffectRule& rule, Effect& effect) {
  effect.title = run.text_of(rule.title);
  effect.text = run.text_of(rule.text);
  effect.secret = run.text_of(rule.secret);
  if (!rule.from_row) return;
  // A row with no words of its own lends those of the last event, which its steps will have made.
  std::optional<Said> said = run.at.frames.back().said;
  if (const Event* last = said ? nullptr : run.narrator.row_event()) {
    said = Said{last->title, last->text, last->secret};
    if (!last->hidden) effect.audience = effect.audience.within(last->audience());
  }
  if (!said) return;
  if (rule.title.empty()) effect.title = said->title;
  if (rule.secret.empty()) effect.secret = said->secret;
  if (rule.text.empty() && !(rule.hidden && !effect.secret.empty())) effect.text = said->text;
}

void replace_effects(Run& run, const EffectRule& rule, const Effect& newcomer) {
  if (rule.replaces.empty()) return;
  Words titles;
  std::erase_if(run.at.state.effects, [&](const Effect& effect) {
    const EffectRule& old = rule_of(effect, run.pack);
    if (std::ranges::none_of(rule.replaces, [&](const auto& name) { return goes_by(old, name); })) return false;
    const bool worth_saying = audience_of(effect, old, run.at.state.roster).is_everyone() && !effect.title.empty() &&
                              effect.title != newcomer.title;
    if (worth_saying && std::ranges::count(titles, effect.title) == 0) titles.push_back(effect.title);
    return true;
  });
  Event* said = rule.from_row && !rule.hidden ? run.narrator.row_event() : nullptr;
  if (said != nullptr && !titles.empty())
    (said->hidden ? said->secret : said->text) += phrase(" This replaces {}.", listed(titles));
}

/// True if the same row has fallen on the same victims twice, and the second has started.
bool is_repeated_by(const Effect& effect, const Effect& other) {
  return effect.unnamed.empty() && other.rule == effect.rule && other.has_started() &&
         other.audience == effect.audience && other.who.equals(effect.who) && other.text == effect.text &&
         std::ranges::equal(other.on, effect.on, {}, &Effect::Mark::unit, &Effect::Mark::unit);
}

/// Then nothing is over for its victims.
bool is_still_under_it(const Effect& ended, const State& state) {
  return std::ranges::any_of(state.effects, [&](const Effect& other) { return is_repeated_by(ended, other); });
}

/// An effect that has expired ends with all its copies. One that is set off loses one copy.
void conclude(Run& run, const Effect& effect, bool expired) {
  const EffectRule& rule = rule_of(effect, run.pack);
  if (expired) std::erase_if(run.at.state.effects, [&](const Effect& other) { return other.id == effect.id; });
  drop_effect(run.at.state, effect.id);
  if (rule.then && !(effect.cut_short && expired)) {
    schedule_handler(run, effect, *rule.then);
  } else if (effect.has_started() && !(rule.row && is_still_under_it(effect, run.at.state))) {
    emit(run, ending_of(effect, rule, run.at.state.roster));
  }
}

bool is_recalled(Run& run, const Effect& effect) {
  const auto& remind = rule_of(effect, run.pack).remind;
  return remind && effect.recalled.value_or(Rhythm()).falls_on(run.at.state.turn) && run.value_of(*remind).truthy();
}

/// One line for each audience.
void recall_briefly(Run& run) {
  std::vector<std::pair<Audience, Words>> lines;
  for (const Effect& effect : run.at.state.effects) {
    const EffectRule& rule = rule_of(effect, run.pack);
    if (rule.brief.empty() || !effect.has_started() || !is_recalled(run, effect)) continue;
    const Audience audience = audience_of(effect, rule, run.at.state.roster);
    auto line = std::ranges::find(lines, audience, &decltype(lines)::value_type::first);
    if (line == lines.end()) line = lines.insert(line, {audience, {}});
    if (std::ranges::count(line->second, rule.brief) == 0) line->second.push_back(rule.brief);
  }
  std::ranges::sort(lines, {}, [](const auto& line) { return std::tie(line.first.is_referee_only, line.first.side); });
  for (const auto& [audience, briefs] : lines) emit(run, brief_reminder(audience, briefs));
}

void start_turn_of(Run& run, Effect& effect) {
  const EffectRule& rule = rule_of(effect, run.pack);
  const std::int64_t turn = run.at.state.turn;
  const auto* starts = rule.row && rule.row->starts ? &*rule.row->starts : nullptr;
  if (effect.awaits ? !starts->on_dice : effect.starts_on.value_or(turn) > turn) return;
  if (effect.awaits && !passes(run, *starts->on_dice, effect.title)) return run.narrator.settle();
  if (rule.row) run.at.agenda.emplace_back(task::Fire{effect.id, Moment::recurrence});
  if (rule.row && !effect.has_started()) return start_ruled_effect(run, effect.id);
  if (std::exchange(effect.starts_on, std::nullopt)) {
    emit(run, summary_of(view_of(effect, rule, run.at.state.roster), "Now due."));
  } else if (rule.brief.empty() && is_recalled(run, effect)) {
    Event reminder = reminder_of(view_of(effect, rule, run.at.state.roster));
    if (rule.row) run.copies_recalled[reminder.recalls = effect.id] = effect.copies;
    emit(run, std::move(reminder));
  }
  schedule_handler(run, effect, rule.at_turn_start);
}

/// A row whose changes wait for a pick does not end until that is made.
bool is_owed(const Run& run, const Effect& effect) {
  const auto& row = rule_of(effect, run.pack).row;
  return effect.to_pick > 0 && row && row->has_sequel() && !choices_for(effect, run.at.state, run.pack).empty();
}

void expire(Run& run, Effect& effect) {
  if (effect.last_turn.value_or(run.at.state.turn) >= run.at.state.turn) return;
  if (!is_owed(run, effect)) return conclude(run, Effect(effect), true);
  if (effect.choosing) effect.choosing->is_over = true;
}

/// Takes off the effect each unit whose own dice pass. It ends with the last.
void let_each_throw(Run& run, Effect& effect, const DiceTest& test) {
  const std::optional<Subject> outer = run.at.voice.subject;
  Effect freed = effect;
  freed.on.clear();
  std::vector<Effect::Mark> held;
  for (const Effect::Mark& mark : effect.on) {
    run.at.voice.subject = {mark.unit};  // so that a second playing can tell whose each die was
    const std::string label = phrase("{} for {}", effect.title, run.at.state.roster[mark.unit].name);
    (passes(run, test, label) ? freed.on : held).push_back(mark);
  }
  run.at.voice.subject = outer;
  if (held.empty()) return conclude(run, freed, true);
  effect.on = std::move(held);
  if (freed.on.empty()) return run.narrator.settle();
  emit(run, ending_of(freed, rule_of(freed, run.pack), run.at.state.roster));
}

void end_turn_of(Run& run, Effect& effect) {
  const EffectRule& rule = rule_of(effect, run.pack);
  if (run.at.state.turn == 1 || !effect.has_started()) return;
  schedule_handler(run, effect, rule.at_turn_end);
  if (!rule.row || !rule.row->lasts || !rule.row->lasts->until_dice || is_owed(run, effect)) return;
  const Duration& lasts = *rule.row->lasts;
  if (lasts.is_for_each && !effect.on.empty()) return let_each_throw(run, effect, *lasts.until_dice);
  if (passes(run, *lasts.until_dice, effect.title)) return conclude(run, Effect(effect), true);
  run.narrator.settle();  // or its dice would go with the next event
}

}  // namespace

std::int64_t turns_on(const State& state, std::int64_t turns, std::int64_t fewest, std::string_view key) {
  if (turns < fewest || turns > limits::argument) {
    throw UnplacedError(
        phrase("\"{}\" must be from {} to {} turns, but it is {}", key, fewest, limits::argument, turns));
  }
  return std::max<std::int64_t>(state.turn, 1) + turns;
}

std::int64_t put_in_force(Run& run, Effect effect) {
  Chance& chance = run.thrower.chance();
  effect.rule_id = rule_of(effect, run.pack).id;
  std::vector<std::int64_t> id;
  if (!chance.is_replay()) id = {add_effect(run.at.state, run.pack, std::move(effect))};
  if (chance.wants_occasions()) id = as_first_chosen(run, "effect " + run.thrower.occasion()->place, id);
  if (chance.is_replay() && !id.empty())
    add_effect_as(id.front(), run.at.state, std::move(effect));  // NOLINT(bugprone-use-after-move)
  return id.empty() ? 0 : id.front();
}

std::vector<std::int64_t> as_first_chosen(Run& run, const std::string& place, std::vector<std::int64_t> ids) {
  Chance& chance = run.thrower.chance();
  chance.note(place, ids);
  return chance.is_replay() ? chance.recall(place).value_or(std::vector<std::int64_t>()) : ids;
}

void schedule_handler(Run& run, const Effect& effect, const Steps& steps, const Record& given) {
  if (steps.empty()) return;
  Record locals = effect.kept;
  slot_in(locals, "effect") = Value(effect.id);
  for (const Record* more : {&std::as_const(run.at.happening), &given}) {
    for (const auto& [name, value] : *more) slot_in(locals, name) = value;
  }
  run.take_voice({effect.who, effect.audience});
  run.schedule(steps, std::move(locals));
}

void perform(Run& run, const verb::Start& start) {
  run.require_game_may_change();
  const EffectRule& rule = run.pack.effects[start.effect];
  State& state = run.at.state;
  run.meter.spend(std::ssize(state.effects) / 16);
  run.thrower.label.plain = rule.name;
  Effect effect;
  effect.rule = start.effect;
  effect.who = run.at.voice.who;
  effect.audience = run.at.voice.audience;
  const std::int64_t delay = rule.after ? run.value_of(*rule.after).number() : 0;
  const std::int64_t first_turn = turns_on(state, delay, 0, "after");
  if (delay > 0) effect.starts_on = first_turn;
  if (rule.lasts) effect.last_turn = turns_on(state, run.value_of(*rule.lasts).number(), 1, "lasts") + delay - 1;
  for (const auto& name : rule.keeps) {
    effect.kept.emplace_back(name, run.look_up(name));
    if (Value sums = run.look_up(working_of(name)); sums.known())
      effect.kept.emplace_back(working_of(name), std::move(sums));
  }
  word_effect(run, rule, effect);
  involve_units(run, rule, effect);
  replace_effects(run, rule, effect);
  put_in_force(run, std::move(effect));
}

void perform(Run& run, const verb::End& end) {
  run.require_game_may_change();
  State& state = run.at.state;
  run.meter.spend(std::ssize(state.effects) / 16);
  const bool for_one_side = run.step->who.has_value();
  const Value name = run.value_of(end.name);
  std::vector<std::int64_t> ids;
  for (const Effect& effect : state.effects) {
    const bool named = name.is(Value::Kind::number) ? effect.id == name.number()
                                                    : name.known() && goes_by(rule_of(effect, run.pack), name.text());
    if (named && (!for_one_side || effect.who.equals(run.at.voice.who))) ids.push_back(effect.id);
  }
  if (for_one_side && !ids.empty()) ids = as_first_chosen(run, phrase("end {}", run.offset), {ids.back()});
  const auto is_chosen = [&](const Effect& effect) { return std::ranges::binary_search(ids, effect.id); };
  if (end.after) {
    const std::int64_t last_turn = turns_on(state, run.value_of(*end.after).number(), 1, "after") - 1;
    std::optional<Effect> one_copy;
    for (Effect& effect : state.effects) {
      if (!is_chosen(effect)) continue;
      Effect& ending = for_one_side && effect.copies > 1 ? one_copy.emplace(effect) : effect;
      ending.last_turn = std::min(effect.last_turn.value_or(last_turn), last_turn);
      ending.cut_short = true;
    }
    if (!one_copy) return;
    drop_effect(state, one_copy->id);
    one_copy->copies = 1;
    put_in_force(run, std::move(*one_copy));
  } else if (for_one_side && !ids.empty()) {
    drop_effect(state, ids.front());
  } else {
    std::erase_if(state.effects, is_chosen);
  }
}

void perform(Run& run, const verb::NextTurn& next) {
  run.require_game_may_change();
  if (next.follows && run.at.has_new_turn) return;
  run.at.has_new_turn = true;
  ++run.at.state.turn;
  if (!next.announcement.empty()) emit(run, Event::for_all(run.text_of(next.announcement)));
  auto& agenda = run.at.agenda;
  const auto first = std::ssize(agenda);
  for (const Moment moment : {Moment::turn_end, Moment::expiry}) {
    for (const Effect& effect : run.at.state.effects) agenda.emplace_back(task::Fire{effect.id, moment});
  }
  const auto is_brief = [&](const Effect& effect) { return !rule_of(effect, run.pack).brief.empty(); };
  if (std::ranges::any_of(run.at.state.effects, is_brief)) agenda.emplace_back(task::Fire{0, Moment::brief_reminders});
  // A row that starts now may end another of its group, which is then not recalled.
  for (const bool may_start : {true, false}) {
    for (const Effect& effect : run.at.state.effects) {
      if (may_start == (rule_of(effect, run.pack).row && !effect.has_started()))
        agenda.emplace_back(task::Fire{effect.id, Moment::turn_start});
    }
  }
  std::reverse(agenda.begin() + first, agenda.end());
}

void revise_reminders(Run& run) {
  // A row that has come up again since the turn started has news of its own, and is not counted.
  auto recalled = std::exchange(run.copies_recalled, {});
  const auto copies_of = [&](const Effect& effect) { return std::min(effect.copies, recalled[effect.id]); };
  run.narrator.revise_reminders([&](std::int64_t id) -> std::optional<Event> {
    const Effect* effect = effect_with(id, run.at.state);
    if (effect == nullptr) return std::nullopt;
    EffectView view = view_of(*effect, rule_of(*effect, run.pack), run.at.state.roster);
    view.copies = copies_of(*effect);
    // One reminder serves for all that would read the same.
    for (const Effect& other : run.at.state.effects) {
      if (other.id == id || !is_repeated_by(*effect, other) || other.last_turn != effect->last_turn ||
          other.to_pick + effect->to_pick > 0 || !effect->secret.empty())
        continue;
      if (other.id < id) return std::nullopt;
      view.copies += copies_of(other);
    }
    return reminder_of(view);
  });
}

void work(Run& run, const task::Fire& fire) {
  run.meter.spend(1);
  if (fire.moment == Moment::brief_reminders) return recall_briefly(run);
  Effect* effect = effect_with(fire.effect, run.at.state);
  if (effect == nullptr) return;
  const EffectRule& rule = rule_of(*effect, run.pack);
  run.offset = rule.offset;
  run.thrower.effect = effect->id;
  switch (fire.moment) {
    case Moment::turn_end: end_turn_of(run, *effect); break;
    case Moment::expiry: expire(run, *effect); break;
    case Moment::brief_reminders: break;
    case Moment::turn_start: start_turn_of(run, *effect); break;
    case Moment::recurrence: recur(run, Effect(*effect)); break;
    case Moment::happening:
      effect->awaits ? start_ruled_effect(run, effect->id) : conclude(run, Effect(*effect), rule.row.has_value());
      break;
  }
}

}  // namespace murphy
