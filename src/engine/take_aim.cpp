// Throwing the dice of a target.
#include <algorithm>
#include <utility>

#include "murphy/base/names.hpp"
#include "murphy/engine/sides.hpp"
#include "murphy/pack/nouns.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

using Known = Candidates::Known;
using Places = std::vector<std::int64_t>;

Value list_of_numbers(const Places& numbers) {
  return Value(List(numbers.begin(), numbers.end()));
}

/// The die, if a test is a throw of just one.
const Pool* one_die(const DiceTest& test) {
  const Pool* pool = test.dice.expr.fixed_pool();
  return pool != nullptr && pool->count == 1 && pool->is_plain() ? pool : nullptr;
}

/// True if a roll for that unit is under way, or is still to come.
bool is_spoken_for(const Position& at, UnitId id) {
  const auto is_its = [&](const Voice& voice) { return voice.subject && voice.subject->id == id; };
  return is_its(at.voice) || std::ranges::any_of(at.agenda, [&](const Task& task) {
           const auto* roll = std::get_if<task::RollFor>(&task);
           const auto* restore = std::get_if<task::RestoreVoice>(&task);
           return (roll != nullptr && is_its(roll->voice)) || (restore != nullptr && is_its(restore->voice));
         });
}

/// For each unit, a name that it shares with those that nothing can tell from it.
Words likenesses(const Run& run, std::span<const Subject> units) {
  const State& state = run.at.state;
  Words names;
  for (const Subject& subject : units) {
    std::string& name = names.emplace_back();
    if (!subject.id) continue;
    const Unit& unit = state.roster[*subject.id];
    name.append(unit.side).append("\n").append(unit.kind).append("\n").append(unit.group);
    for (const Unit::Field& field : unit.fields) name.append("\n").append(field.name).append("=").append(field.value);
    for (const Effect& effect : state.effects) {
      const bool may_be_picked = effect.choosing && std::ranges::count(effect.choosing->among, *subject.id) > 0;
      if (may_be_picked || std::ranges::count(effect.on, *subject.id, &Effect::Mark::unit) > 0)
        append_number(name += '\n', effect.id);
    }
    if (is_spoken_for(run.at, *subject.id)) append_number(name += "\nunit ", static_cast<std::int64_t>(*subject.id));
  }
  return names;
}

/// One throw for each set of like units says how many of them pass, and those are the first of the set.
Places passes_among_like(Run& run, const DiceTest& test, const Pool& die, const Words& likeness) {
  Pool pool;
  for (const std::int64_t face : die.die.results()) pool.die.faces.push_back(holds(test.passes, face) ? 1 : 0);
  pool.die.sides = std::ssize(pool.die.faces);
  std::map<std::string_view, std::int64_t> left;
  Places places;
  for (std::size_t i = 0; i < likeness.size(); ++i) {
    const auto [entry, is_first] = left.try_emplace(likeness[i]);
    pool.count = is_first ? std::ranges::count(likeness, likeness[i]) : 0;
    if (is_first) entry->second = run.throw_pool(pool, Wanted::total, nullptr);
    if (entry->second-- > 0) places.push_back(static_cast<std::int64_t>(i) + 1);
  }
  return places;
}

/// The places, from 1, of those that pass. Units that have yet to be picked come with no names.
Places throw_for_each(Run& run, const DiceTest& test, std::span<const Subject> units, const std::string& label) {
  const Pool* die = one_die(test);
  constexpr std::int64_t most_sides = 100;
  if (die != nullptr && die->die.sides <= most_sides && run.pack.blurred.units)
    return passes_among_like(run, test, *die, likenesses(run, units));
  Words owners;
  for (const Subject& unit : run.thrower.chance().asks_people() ? units : std::span<const Subject>()) {
    if (unit.id) owners.push_back(unit.name_in(run.at.state.roster));
  }
  Results totals;
  run.thrower.label = {.plain = label, .named_owners = owners};
  if (die != nullptr) {
    Pool pool = *die;
    pool.count = std::ssize(units);
    Evaluator(run).throw_pool(pool, Wanted::dice_in_order, &totals);
  }
  for (std::size_t i = 0; die == nullptr && i < units.size(); ++i) {
    run.thrower.label.named_owners = owners.empty() ? owners : std::span<const std::string>(owners).subspan(i, 1);
    totals.push_back(Evaluator(run).number(test.dice.expr));
  }
  run.thrower.label = {};
  Places places;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    if (holds(test.passes, totals[i])) places.push_back(static_cast<std::int64_t>(i) + 1);
  }
  return places;
}

/// "1 for Tiger; 2 for Panther", for a person who is to throw the die. Nothing if that could name a hidden unit.
Words key_to_faces(const Run& run, std::span<const Subject> units) {
  constexpr std::size_t most = 12;
  const Roster& roster = run.at.state.roster;
  if (!run.thrower.chance().asks_people() || units.size() > most || !units.front().id || roster.has_hidden()) return {};
  Words faces;
  for (const Subject& unit : units) faces.push_back(phrase("{} for {}", faces.size() + 1, unit.name_in(roster)));
  return {join(faces, "; ")};
}

/// "unit 3", or "units 1 and 4". Their names are those of `add_numbered_units`.
std::string numbered_in_words(std::span<const Subject> units) {
  constexpr std::string_view lead = "unit ";
  Words names;
  for (const Subject& unit : units) names.push_back(unit.name);
  if (names.size() < 2 || !std::ranges::all_of(names, [&](const std::string& name) { return name.starts_with(lead); }))
    return listed(names);
  for (std::string& name : names) name.erase(0, lead.size());
  return "units " + listed(names);
}

class Aimer {
 public:
  Aimer(Run& run, Target target) : run_(&run), state_(&run.at.state), target_(std::move(target)) {}

  Aim take() {
    if (target_.units) return aim_at(*target_.units);
    const Words sides = sides_of(*state_, run_->pack);
    if (!target_.name.empty() && aim_by_name(sides)) return std::move(aim_);
    aim_.is_on_units = !target_.is_side;
    const auto named = aim_.is_on_units ? take_side_from(target_, sides, run_->pack.units) : std::nullopt;
    aim_.sides = named ? Words{*named} : sides_meant(sides);
    if (target_.is_side) return std::move(aim_);
    for (const std::string& side : aim_.sides.empty() ? Words{""} : aim_.sides) aim_among(candidates(side, sides));
    aim_.is_void = aim_.units.empty() && aim_.to_pick == 0 && !is_out_of_sight_;
    aim_.finds_none = aim_.is_void && !has_candidates_;
    if (aim_.has_names && !target_.picker)
      aim_.values.emplace_back("units", names_as_value(aim_.units, state_->roster));
    if (aim_.whom.empty() && !aim_.has_names) aim_.whom = numbered_in_words(aim_.units);
    return std::move(aim_);
  }

 private:
  [[nodiscard]] Aim aim_at(const UnitIds& units) const {
    Aim aim{.is_on_units = true, .has_names = true};
    for (const UnitId id : units) {
      if (state_->roster.knows(id)) aim.units.push_back({id});
    }
    aim.values.emplace_back("units", names_as_value(aim.units, state_->roster));
    return aim;
  }

  /// False if the name is no side's or unit's, but may be a noun such as "Rookie".
  bool aim_by_name(const Words& sides) {
    const Roster& roster = state_->roster;
    target_.noun = target_.name;
    target_.any_of = {nouns_in(target_.name)};
    Target rest = target_;
    auto side = find_side(sides, target_.name);
    UnitIds units = side ? UnitIds() : roster.called(target_.name);
    if (const auto near = side || !units.empty() ? std::nullopt : take_side_from(rest, sides, run_->pack.units);
        near && rest.any_of.front().empty())
      side = near;
    if (side || roster.empty()) return aim_.sides = {side.value_or(target_.name)}, true;
    if (units.empty()) return target_.count = parse_count("1"), false;
    // Of two with one name, it is the one on the side that is rolled for.
    std::ranges::sort(units, {}, [&](UnitId id) {
      return std::tuple(roster[id].is_lost, !run_->at.voice.who.equals(Value(roster[id].side)), id);
    });
    aim_ = aim_at({units.front()});
    return true;
  }

  Words sides_meant(const Words& sides) {
    const Value& who = run_->at.voice.who;
    if (target_.whose == Target::Whose::each) return sides;
    if (target_.whose == Target::Whose::own) return who.has_name() ? Words{who.text()} : Words();
    if (target_.whose == Target::Whose::enemy) {
      if (const auto enemy = enemy_of(who, *state_, run_->pack)) return {*enemy};
      return target_.is_side || who.has_name() ? Words{"the enemy"} : Words();
    }
    if (!target_.is_side || sides.size() == 1) return target_.is_side ? sides : Words();
    if (sides.empty()) return {"a side chosen at random"};
    run_->thrower.label = {nullptr, "side"};
    Pool die;
    die.die.sides = std::ssize(sides);
    return {sides[static_cast<std::size_t>(run_->throw_pool(die, Wanted::total, nullptr) - 1)]};
  }

  /// False if the pack does not know how many that side has, or cannot tell which of them the nouns mean.
  bool add_numbered_units(const std::string& side, const std::string& lead, std::vector<Subject>& units) {
    const UnitRules& rules = run_->pack.units;
    const auto is_group = [&](const std::string& noun) {
      return means_any_unit(noun) || std::ranges::count(rules.groups, noun) > 0 ||
             std::ranges::any_of(rules.numbered, [&](const auto& each) { return each.first == noun; });
    };
    const auto are_groups = [&](const Words& nouns) { return std::ranges::all_of(nouns, is_group); };
    if (rules.numbered.empty() || target_.is_lost || target_.having || !target_.otherwise.empty() ||
        !std::ranges::all_of(target_.any_of, are_groups) || !std::ranges::all_of(target_.none_of, are_groups))
      return false;
    std::int64_t number = 0;
    for (const auto& [group, how_many] : rules.numbered) {
      const Value who = std::exchange(run_->at.voice.who, Value(side));
      const Value count = run_->value_of(how_many);
      run_->at.voice.who = who;
      if (!count.known()) return false;
      keep_within(limits::units, number + count.number());
      const bool is_meant = fits({.kind = group, .group = group}, target_, rules);
      for (std::int64_t i = 0; is_meant && i < count.number(); ++i)
        units.push_back({std::nullopt, phrase("{}unit {}", lead, number + i + 1)});
      number += count.number();
    }
    return true;
  }

  Candidates candidates(const std::string& side, const Words& sides) {
    const Roster& roster = state_->roster;
    Candidates found{.side = side};
    run_->meter.spend(std::ssize(roster.all()) / 4);
    if (side.empty() ? !roster.empty() : roster.has_side(side)) {
      found.units.reserve(roster.all().size());
      for (const UnitId id : units_fitting(target_, side, roster, run_->pack.units)) {
        const auto& subject = run_->at.voice.subject;
        if (!target_.is_other || !subject || subject->id != id) found.units.push_back({id});
      }
      return found;
    }
    const bool is_alone = !side.empty() && aim_.sides.size() == 1 && run_->at.voice.who.equals(Value(side));
    const auto add = [&](const std::string& each) {
      return add_numbered_units(each, is_alone ? "" : each + "'s ", found.units);
    };
    const bool is_known = side.empty() ? !sides.empty() && std::ranges::all_of(sides, add) : add(side);
    found.known = is_known ? Known::by_number : Known::not_at_all;
    return found;
  }

  /// The noun, with whatever else narrows it down. With a count, that comes first.
  [[nodiscard]] std::string described(const std::string& side, std::optional<std::int64_t> count = std::nullopt) const {
    std::string words =
        phrase("{}{}{}", target_.is_other ? "other " : "", target_.is_lost ? "lost " : "", target_.noun);
    if (count && is_among(lower(words.substr(words.rfind(' ') + 1)), {"infantry", "cavalry", "artillery"}))
      words += " units";
    if (count) words = so_many(*count, words);
    const bool goes_unsaid =
        side.empty() || run_->at.voice.who.equals(Value(side)) || contains(lower(words), lower(side));
    return (goes_unsaid ? words : phrase("{} of {}", words, side)) + target_.aside;
  }

  void aim_among(Candidates pool) {
    const bool is_known = pool.known != Known::not_at_all;
    aim_.has_names = aim_.has_names || pool.known == Known::by_name;
    has_candidates_ = has_candidates_ || !is_known || !pool.units.empty();
    std::optional<std::int64_t> count;
    run_->thrower.label = {nullptr, "affected"};
    if (target_.count)
      count = std::clamp<std::int64_t>(Evaluator(*run_).number(target_.count->expr), 0, limits::units.most);
    if (target_.is_half && is_known) count = (std::ssize(pool.units) + 1) / 2;
    if (count && is_known) count = std::min<std::int64_t>(*count, std::ssize(pool.units));
    if (count) slot_in(aim_.values, "affected") = Value(affected_ += *count);
    if (count && target_.picker) return open_pick(pool, *count);
    if (!is_known) return give_instruction(pool.side, count);
    const bool is_chosen = pool.known == Known::by_name && (count || target_.test);
    const auto choose = [&] { return by_dice(pool.units, count); };
    const std::vector<Subject> units = is_chosen ? as_first_aimed(pool.units, choose) : choose();
    aim_.units.insert(aim_.units.end(), units.begin(), units.end());
    is_out_of_sight_ = is_out_of_sight_ || (units.empty() && count > 0 && !target_.test);
  }

  std::vector<Subject> by_dice(std::vector<Subject> units, std::optional<std::int64_t> count) {
    if (count && *count < std::ssize(units)) units = choose_by_dice(*run_, std::move(units), *count);
    if (!target_.test) return units;
    const Places hit = throw_for_each(*run_, *target_.test, units, "each " + so_many(1, target_.noun).substr(2));
    slot_in(aim_.values, "hit") = list_of_numbers(hit);
    std::vector<Subject> caught;
    for (const std::int64_t place : hit) caught.push_back(units[static_cast<std::size_t>(place - 1)]);
    return caught;
  }

  /// A second playing throws none of these dice. It takes those of the first playing's units that it knows.
  std::vector<Subject> as_first_aimed(const std::vector<Subject>& known,
                                      const std::function<std::vector<Subject>()>& choose) {
    if (!run_->thrower.chance().wants_occasions()) return choose();
    Places ids;
    for (const Subject& unit : run_->thrower.chance().is_replay() ? std::vector<Subject>() : choose())
      ids.push_back(static_cast<std::int64_t>(*unit.id));
    std::vector<Subject> units;
    for (const std::int64_t id : as_first_chosen(*run_, "aim " + run_->thrower.occasion()->place, ids)) {
      if (std::ranges::count(known, static_cast<UnitId>(id), &Subject::id) > 0)
        units.push_back({static_cast<UnitId>(id)});
    }
    return units;
  }

  void open_pick(const Candidates& pool, std::int64_t count) {
    aim_.to_pick = count;
    aim_.whom = described(pool.side, count);
    Effect::Choosing& choosing =
        aim_.choosing.emplace(Effect::Choosing{*target_.picker, target_.noun, {}, target_.is_lost});
    if (choosing.picker == Picker::both || choosing.picker == Picker::opponent)
      aim_.values.emplace_back("opponent_picks", Value(choosing.picker == Picker::both ? (count + 1) / 2 : count));
    for (const Subject& unit : pool.units) {
      if (unit.id) choosing.among.push_back(*unit.id);
    }
    if (target_.test) {
      Places hit;
      if (!run_->thrower.chance().is_replay())
        hit = throw_for_each(*run_, *target_.test, std::vector<Subject>(static_cast<std::size_t>(count)), "each pick");
      const auto here = run_->thrower.occasion();
      choosing.hit = here ? as_first_chosen(*run_, "aim " + here->place, hit) : hit;
      aim_.values.emplace_back("hit", list_of_numbers(*choosing.hit));
      aim_.whom = "any caught among " + aim_.whom;
    }
    if (pool.known == Known::by_name || count == 0) return;
    // The players have yet to pick, so nothing that they hear or see may depend on which of the picks are caught.
    if (choosing.hit) return aim_.units.push_back({std::nullopt, "any unit that is caught"});
    for (std::int64_t place = 1; place <= count; ++place)
      aim_.units.push_back({std::nullopt, count == 1 ? "the unit picked" : phrase("pick {}", place)});
  }

  /// Said once, where the pack could have thrown a die for each unit. In a saved game, the pack makes an offer instead.
  void advise_counting() {
    constexpr std::string_view advice =
        "To have such dice rolled for you, give each side's force, or a file of its units.";
    const auto has_it = [&](const Event& said) { return contains(said.secret, advice); };
    if (!run_->at.in_game && !run_->pack.units.numbered.empty() && !std::exchange(has_advised_, true) &&
        std::ranges::none_of(run_->narrator.events(), has_it))
      run_->narrator.add_secret(advice);
  }

  void give_instruction(const std::string& side, std::optional<std::int64_t> count) {
    if (count == 0) return;
    if (target_.test) advise_counting();
    std::string_view at_random = target_.aside.empty() ? " chosen at random" : ", chosen at random";
    if (target_.rank != Target::Rank::any) at_random = "";
    std::string words = count ? described(side, count).append(at_random)
                              : (target_.is_half ? "half of the " : "all ") + described(side);
    if (const auto& test = target_.test)
      words = phrase("{} that rolls {} on a {}",
                     count || target_.is_half ? "each of " + words : "each " + described(side, 1).substr(2),
                     test->faces_in_words(), test->dice.text);
    extend(aim_.whom, " and ", words);
    if (!count || target_.test || *count == 1)
      return aim_.units.push_back({std::nullopt, count == 1 ? "that unit" : "those units"});
    for (std::int64_t place = 1; place <= *count; ++place)
      aim_.units.push_back({std::nullopt, phrase("unit {} of the {}", place, *count)});
  }

  Run* run_;
  const State* state_;
  Target target_;
  Aim aim_;
  std::int64_t affected_ = 0;
  bool has_candidates_ = false;
  bool has_advised_ = false;
  bool is_out_of_sight_ = false;  ///< in a second playing, dice have chosen only units that are not known here
};

}  // namespace

Value names_as_value(std::span<const Subject> units, const Roster& roster) {
  List names;
  names.reserve(units.size());
  for (const Subject& unit : units) names.emplace_back(unit.name_in(roster));
  return Value(std::move(names));
}

std::vector<Subject> choose_by_dice(Run& run, std::vector<Subject> left, std::int64_t count) {
  run.thrower.label = {nullptr, "pick"};
  std::vector<Subject> chosen;
  Words likeness = run.pack.blurred.units ? likenesses(run, left) : Words();
  for (Pool pool; std::ssize(chosen) < count;) {
    pool.die.sides = std::ssize(left);
    std::ptrdiff_t place = 0;
    if (run.pack.blurred.units) {
      place = std::ranges::find(likeness, run.thrower.draw(Cards(likeness)).card) - likeness.begin();
      likeness.erase(likeness.begin() + place);
    } else if (left.size() > 1) {
      const Words key = key_to_faces(run, left);
      run.thrower.label.named_owners = key;
      place = run.throw_pool(pool, Wanted::total, nullptr) - 1;
      run.thrower.label.named_owners = {};
    }
    chosen.push_back(std::move(left[static_cast<std::size_t>(place)]));
    left.erase(left.begin() + place);
  }
  return chosen;
}

bool passes(Run& run, const DiceTest& test, std::string_view label) {
  run.thrower.label = {nullptr, label};
  return holds(test.passes, Evaluator(run).number(test.dice.expr));
}

Aim take_aim(Run& run, const Target& target) {
  return Aimer(run, target).take();
}

}  // namespace murphy
