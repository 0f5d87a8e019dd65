#include "murphy/engine/effects.hpp"

#include <algorithm>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/engine/effect_reports.hpp"

namespace murphy {
namespace {

/// True if the effect may be counted as one of several copies. The players see the count, so for an effect that they
/// know of, the answer must never depend on a secret.
bool can_be_counted(const EffectRule& rule, const Effect& effect) {
  // Steps that run with the turns would run once for all the copies.
  const bool idle = rule.at_turn_start.empty() && rule.at_turn_end.empty() && !(effect.last_turn && rule.then);
  const auto& row = rule.row;
  if (row && (effect.awaits || (effect.starts_on && row->has_sequel()) || row->recurs() || !row->lasts ||
              row->lasts->until_dice))
    return false;
  return idle && !rule.name.empty() && effect.kept.empty() && effect.on.empty() && effect.to_pick == 0 &&
         (rule.hidden || effect.secret.empty());
}

bool are_equal(const Effect& a, const Effect& b) {
  return a.rule == b.rule && a.who.equals(b.who) && a.title == b.title && a.text == b.text && a.secret == b.secret &&
         a.starts_on == b.starts_on && a.last_turn == b.last_turn && a.cut_short == b.cut_short &&
         a.audience == b.audience && a.is_revealed == b.is_revealed && a.rolled_for == b.rolled_for &&
         a.hidden_cause == b.hidden_cause;
}

/// The effect of which a new one is one more copy, if there is any.
Effect* twin_of(const Effect& effect, const EffectRule& rule, State& state, const Pack& pack) {
  if (!can_be_counted(rule, effect)) return nullptr;
  // Effects of one name wait for a happening in a queue, so a copy may only join the last in it. If a hidden one could
  // be that last, the count would give it away.
  const bool queues = !rule.ends_on.empty();
  const auto hides_in_queue = [&](const EffectRule& other) { return other.hidden && other.name == rule.name; };
  if (queues && !rule.hidden && std::ranges::any_of(pack.effects, hides_in_queue)) return nullptr;
  for (auto other = state.effects.rbegin(); other != state.effects.rend(); ++other) {
    if (are_equal(effect, *other) && can_be_counted(rule, *other)) return &*other;
    if (queues && rule_of(*other, pack).name == rule.name && other->audience == effect.audience) break;
  }
  return nullptr;
}

/// "mine", or else "mine-2" and so on: the first that no effect has.
std::string free_name(const State& state, const std::string& name) {
  const std::string key = name_key(name);
  std::set<std::string> taken;
  for (const Effect& effect : state.effects) {
    if (effect.name.size() >= name.size() && same_name(effect.name.substr(0, name.size()), name))
      taken.insert(name_key(effect.name));
  }
  if (!taken.contains(key)) return name;
  int copy = 2;
  while (taken.contains(phrase("{}-{}", key, copy))) ++copy;
  return phrase("{}-{}", name, copy);
}

std::string name_from(const std::string& text) {
  constexpr std::size_t words_in_name = 3;
  Words words;
  const std::string whole = slug(shortened(text));
  for (const std::string_view word : split(whole, '-')) {
    if (words.size() < words_in_name && !is_among(word, {"", "the", "a", "an", "it", "is", "are"}))
      words.emplace_back(word);
  }
  return words.empty() ? "effect" : join(words, "-");
}

}  // namespace

const EffectRule& rule_of(const Effect& effect, const Pack& pack) {
  return pack.effect(effect.rule);
}

bool goes_by(const EffectRule& rule, std::string_view name) {
  const auto is_name = [&](const std::string& other) { return same_name(other, name); };
  return is_name(rule.name) || std::ranges::any_of(rule.groups, is_name);
}

Words happenings_of(const Effect& effect, const EffectRule& rule) {
  if (!rule.row) return rule.ends_on;
  const auto& lasts = rule.row->lasts;
  const std::string name = effect.awaits ? rule.row->starts->happening : (lasts ? lasts->happening : "");
  return name.empty() ? Words() : Words{name};
}

Audience audience_of(const Effect& effect, const EffectRule& rule, const Roster& roster) {
  if (rule.hidden && !effect.is_revealed) return Audience::referee();
  if (effect.on.empty()) return effect.audience;
  const Audience first = roster.audience_of(effect.on.front().unit);
  const auto is_alike = [&](const Effect::Mark& mark) { return roster.audience_of(mark.unit) == first; };
  return std::ranges::all_of(effect.on, is_alike) ? effect.audience.within(first) : effect.audience;
}

std::int64_t add_effect(State& state, const Pack& pack, Effect effect) {
  const EffectRule& rule = rule_of(effect, pack);
  if (Effect* twin = twin_of(effect, rule, state, pack)) {
    ++twin->copies;
    return twin->id;
  }
  keep_within(limits::effects, state.effects.size() + 1);
  effect.name = free_name(state, rule.name.empty() ? effect.name : rule.name);
  effect.id = ++state.effects_started;
  return state.effects.emplace_back(std::move(effect)).id;
}

void add_effect_as(std::int64_t id, State& state, Effect effect) {
  if (Effect* twin = effect_with(id, state)) {
    ++twin->copies;
    return;
  }
  effect.id = id;
  state.effects_started = std::max(state.effects_started, id);
  state.effects.insert(std::ranges::upper_bound(state.effects, id, {}, &Effect::id), std::move(effect));
}

Effect own_effect_of(const OwnEffect& own, const State& state, const Pack& pack) {
  const std::string text(trim(own.text));
  if (text.empty()) fail_openly(Blame::command, "the effect has no text");
  if (own.from.value_or(state.turn) < state.turn)
    fail(Blame::command, openly({.message = phrase("it is turn {} already", state.turn), .option = "from"}));
  Effect effect{.rule = own_effect(own.audience.is_referee_only),
                .name = std::string(trim(own.name)),
                .text = as_sentence(text),
                .audience = own.audience};
  effect.rule_id = pack.effect(effect.rule).id;
  if (effect.name.empty()) {
    effect.name = name_from(text);
  } else if (const std::string free = free_name(state, effect.name); free != effect.name) {
    fail(Blame::command,
         {.message =
              phrase("another effect goes by '{}' already. End it, or choose a name such as '{}'", effect.name, free),
          .option = "name"});
  }
  if (own.from > state.turn) effect.starts_on = own.from;
  if (own.every > 1) effect.recalled = {own.from.value_or(*own.every), *own.every};
  return effect;
}

Effect* effect_with(std::int64_t id, State& state) {
  const auto found = std::ranges::find(state.effects, id, &Effect::id);
  return found != state.effects.end() ? &*found : nullptr;
}

const Effect* effect_called(std::string_view name, const State& state, const Pack& pack) {
  Words known = names_of(state.effects);
  for (const Effect& effect : state.effects) known.push_back(rule_of(effect, pack).name);
  const auto is_title = [&](const Effect& effect) { return same_name(effect.title, name); };
  const auto meant = std::ranges::any_of(state.effects, is_title) ? std::nullopt : name_typed(name, known);
  const std::string wanted = meant.value_or(std::string(name));
  std::vector<const Effect*> named;
  for (const Effect& effect : state.effects) {
    if (same_name(effect.name, wanted)) return &effect;
    if (same_name(effect.title, wanted) || same_name(rule_of(effect, pack).name, wanted)) named.push_back(&effect);
  }
  if (named.size() < 2) return named.empty() ? nullptr : named.front();
  Words names;
  for (const Effect* effect : named) names.push_back(effect->name);
  fail(Blame::command, "several effects go by '{}': choose {}", name, listed(names, "or"));
}

void drop_effect(State& state, std::int64_t id) {
  const auto found = std::ranges::find(state.effects, id, &Effect::id);
  if (found != state.effects.end() && --found->copies <= 0) state.effects.erase(found);
}

Event end_effect(State& state, const Pack& pack, const Effect& effect) {
  const EffectRule& rule = rule_of(effect, pack);
  Event event = effect.copies > 1
                    ? effect_event(effect, rule, state.roster, phrase("One is over; {} to go.", effect.copies - 1))
                    : ending_of(effect, rule, state.roster);
  event.literals = state.literals;
  drop_effect(state, effect.id);
  return event;
}

}  // namespace murphy
