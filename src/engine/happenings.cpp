// Which effects a happening sets off.
#include <algorithm>
#include <set>

#include "murphy/engine/effects.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

/// The sides and units that a happening is for. With none, it is for all.
class Concerned {
 public:
  Concerned(std::span<const Voice> voices, const Roster& roster) : voices_(voices), roster_(&roster) {}

  bool operator()(const Effect::Mark& mark) const {
    return std::ranges::any_of(voices_, [&](const Voice& voice) {
      return voice.subject ? voice.subject->id == mark.unit : voice.who.equals(Value((*roster_)[mark.unit].side));
    });
  }

  [[nodiscard]] bool has_all_of(const Effect& effect) const {
    const auto is_its_own = [&](const Voice& voice) {
      return effect.who.has_name() &&
             effect.who.equals(voice.subject ? Value(voice.subject->name_in(*roster_)) : voice.who);
    };
    return voices_.empty() || std::ranges::any_of(voices_, is_its_own) ||
           (!effect.on.empty() && std::ranges::all_of(effect.on, *this));
  }

  /// Takes those of its units that are concerned off the effect, and gives a copy of it that is on them alone.
  Effect split_from(Effect& effect) const {
    Effect part = effect;
    std::erase_if(part.on, std::not_fn(*this));
    std::erase_if(effect.on, *this);
    return part;
  }

 private:
  std::span<const Voice> voices_;
  const Roster* roster_;
};

/// In pairs: each effect that is concerned, and the part of it that is set off, which may be the whole.
std::vector<std::int64_t> choose_effects(Run& run, const std::string& happening, const Concerned& concerned) {
  State& state = run.at.state;
  // Effects of one name wait in a queue, and a happening sets off the oldest of each. It ends all that last until it.
  std::set<std::string_view> names;
  std::vector<std::int64_t> pairs;
  for (std::size_t at = 0, count = state.effects.size(); at < count; ++at) {
    Effect& effect = state.effects[at];
    const EffectRule& rule = rule_of(effect, run.pack);
    if (effect.starts_on || std::ranges::count(happenings_of(effect, rule), happening) == 0) continue;
    const bool is_whole = concerned.has_all_of(effect);
    if (!is_whole && std::ranges::none_of(effect.on, concerned)) continue;
    if ((!rule.row || effect.awaits) && !names.insert(rule.name).second) continue;
    pairs.push_back(effect.id);
    pairs.push_back(is_whole ? effect.id : add_effect(state, run.pack, concerned.split_from(effect)));
  }
  return pairs;
}

/// A second playing splits what the first did, though it may know the units of only one part.
void split_again(State& state, std::int64_t whole, std::int64_t part_id, const Concerned& concerned) {
  Effect* effect = whole != part_id ? effect_with(whole, state) : nullptr;
  if (effect == nullptr || std::ranges::none_of(effect->on, concerned)) return;
  Effect part = concerned.split_from(*effect);
  if (effect->on.empty()) drop_effect(state, whole);
  add_effect_as(part_id, state, std::move(part));
}

}  // namespace

bool schedule_happening(Run& run, const Action& happening, Record arguments, std::span<const Voice> only_for) {
  run.at.happening = std::move(arguments);
  run.at.happening.emplace_back("happening", Value(happening.name));
  const Concerned concerned(only_for, run.at.state.roster);
  const bool is_replay = run.thrower.chance().is_replay();
  const auto pairs = as_first_chosen(
      run, "happening", is_replay ? std::vector<std::int64_t>() : choose_effects(run, happening.name, concerned));
  for (std::size_t end = pairs.size(); end > 0; end -= 2) {
    if (is_replay) split_again(run.at.state, pairs[end - 2], pairs[end - 1], concerned);
    run.at.agenda.emplace_back(task::Fire{pairs[end - 1], task::Fire::Moment::happening});
  }
  return !pairs.empty();
}

}  // namespace murphy
