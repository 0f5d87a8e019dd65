// The life of a row of an event table. It comes up and takes aim; its units may have yet to be picked, and it may wait
// to start. Once both are behind it, it makes its changes and its further rolls, and then lasts for as long as it says.
#include <algorithm>
#include <utility>

#include "murphy/engine/drawn_rows.hpp"
#include "murphy/engine/effect_reports.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/script.hpp"
#include "murphy/engine/sides.hpp"
#include "row_effects.hpp"

namespace murphy {
namespace {

/// Under which an effect keeps the words of a row that the players have yet to hear.
constexpr std::string_view untold_words = "words";

void set_start(Run& run, const Delay& starts, Effect& effect) {
  const State& state = run.at.state;
  run.thrower.label = {nullptr, "starts"};
  if (starts.turns) {
    if (const std::int64_t turns = Evaluator(run).number(starts.turns->expr); turns > 0)
      effect.starts_on = turns_on(state, turns, 0, "starts");
  } else if (starts.on_turn) {
    if (const std::int64_t turn = Evaluator(run).number(starts.on_turn->expr); turn > state.turn)
      effect.starts_on = std::min(turn, limits::argument);
  } else {
    effect.awaits = true;
  }
}

void set_end(Run& run, const Duration& lasts, Effect& effect) {
  const std::int64_t first = effect.starts_on.value_or(std::max<std::int64_t>(run.at.state.turn, 1));
  run.thrower.label = {nullptr, "lasts"};
  if (lasts.turns)
    effect.last_turn =
        first + std::clamp<std::int64_t>(Evaluator(run).number(lasts.turns->expr), 1, limits::argument) - 1;
  if (lasts.last_turn)
    effect.last_turn = std::min(effect.last_turn.value_or(limits::argument), std::max(*lasts.last_turn, first));
}

void reshuffle(Run& run, const Table& table) {
  if (table.is_deck) run.pile_of(table).reshuffle();
  run.at.state.drawn.erase(drawn_key(run.pack, table));
}

/// Makes its changes, and schedules all that follows. True if anything is left of it.
bool bring_about(Run& run, Effect& effect, Event& event, std::vector<Event>& news) {
  const RowRule& rule = *rule_of(effect, run.pack).row;
  if (!rule.has_sequel()) return rule.lasts.has_value();
  const std::vector<Voice> victims = victims_of(run, effect, rule);
  Event unheard = Event::for_referee("");
  const Changed changed =
      make_changes_of(run, effect, rule.changes_at_start(), victims, rule.hides_rule ? unheard : event);
  add_sentence(event.secret, unheard.secret);
  if (!changed.in_sight.empty()) news.push_back(Event::for_all(changed.in_sight));
  if (!rule.ends.empty()) end_by_name(run, effect, rule.ends, news);
  for (const RowRule::Roll& deck : rule.reshuffles) reshuffle(run, run.pack.table(deck.table));
  schedule_rolls(run, rule.then, victims);
  const std::size_t gone = follow_changes(run, changed, effect);
  // If a row always takes its units out of play, what lasts must be meant for their side.
  const auto always_loses = [](const Change& change) { return change.how == Change::How::lose && change.is_for_all(); };
  return rule.lasts && (gone == 0 || !effect.on.empty() || std::ranges::any_of(rule.changes_at_start(), always_loses));
}

/// A second playing may find no unit only because it does not know of them.
bool truly_finds_none(Run& run, std::size_t rule, const Aim& aim) {
  const std::string place = phrase("none {} {}", rule, join(aim.sides, " "));
  return !as_first_chosen(run, place, std::vector<std::int64_t>(aim.is_void ? 1 : 0)).empty();
}

/// For whom the row was rolled, which decides whose any later points are, and who hears of them.
void note_origin(Run& run, const RowRule& rule, Effect& effect) {
  const Voice& voice = run.at.voice;
  if (voice.who.has_name() && !voice.who.equals(effect.who)) effect.rolled_for = voice.who.text();
  const std::optional<UnitId> aimer = rule.target && voice.subject ? voice.subject->id : std::nullopt;
  const bool is_hidden = aimer && run.at.state.roster[*aimer].is_hidden;
  effect.hidden_cause = is_hidden && !voice.hidden_cause ? aimer : voice.hidden_cause;
  if (const auto cause = effect.hidden_cause)
    run.thrower.chance().note(Script::place_of_cause, std::array{static_cast<std::int64_t>(*cause)});
}

void offer_triggers(Run& run, const Effect& effect) {
  const EffectRule& rule = rule_of(effect, run.pack);
  if (!run.at.in_game || happenings_of(effect, rule).empty()) return;
  for (Offer& offer : triggers_of(view_of(effect, rule, run.at.state.roster))) run.narrator.record(std::move(offer));
}

/// The side that all its units are of, or that it falls on.
Value side_of(const Run& run, const Aim& aim) {
  const Roster& roster = run.at.state.roster;
  Words sides = aim.sides;
  for (const Subject& unit : aim.sides.empty() ? std::span(aim.units) : std::span<const Subject>()) {
    if (unit.id && std::ranges::count(sides, roster[*unit.id].side) == 0) sides.push_back(roster[*unit.id].side);
  }
  if (sides.size() != 1) return {};
  return run.at.voice.who.equals(Value(sides.front())) ? run.at.voice.who
                                                       : as_seated(sides.front(), run.at.state, run.pack);
}

}  // namespace

void put_on_aim(const Run& run, const Aim& aim, const std::string& each, Effect& effect) {
  effect.who = side_of(run, aim);
  effect.text = each;
  for (const Subject& unit : aim.units)
    unit.id ? effect.on.push_back({*unit.id, each}) : effect.unnamed.push_back(unit.name);
  if (!aim.whom.empty()) effect.text = phrase("{} It falls on {}.", as_sentence(each), aim.whom);
  if (aim.to_pick == 0 || !aim.has_names) return;
  effect.to_pick = aim.to_pick;
  effect.choosing = aim.choosing;
  effect.choosing->each = each;
}

void say_ruled_row(Run& run, const Visit& visit, const std::function<Event&(const Template* instead)>& open,
                   const std::function<void(Event&)>& close) {
  const std::size_t index = *run.pack.table(visit.table).rows[visit.row].rule;
  const EffectRule& whole = run.pack.effects[index];
  const RowRule& rule = *whole.row;
  run.require_game_may_change();
  run.meter.spend(std::ssize(run.at.state.effects) / 16);
  const Aim aim = rule.target ? take_aim(run, *rule.target) : usual_aim(run.at.voice);
  const bool is_void = aim.is_void;
  const Aim unsaid{.whom = aim.is_on_units ? "a unit" : "one side"};
  // Its words must still be true once the pick has been made.
  const Aim picked{.whom = aim.to_pick == 1 ? "the chosen unit" : "the chosen units"};
  const Aim& named = aim.to_pick > 0 && !aim.choosing->hit ? picked : aim;
  run.aim = rule.hides_rule ? &unsaid : &named;
  Event& event = open(is_void && !rule.if_none.empty() && !rule.hides_rule ? &rule.if_none : nullptr);
  // Words that are about its victims make no sense without any.
  if (is_void && rule.names_target && rule.if_none.empty() && !rule.hides_rule && !event.title.empty())
    event.text.clear();
  if (rule.names_target && !run.aim->whom.empty()) event.text = capitalised(event.text);
  const std::string words = event.text = as_sentence(event.text);
  run.aim = &named;
  const std::string each = is_void ? "" : run.text_of(whole.units.each);
  run.aim = nullptr;
  for (const auto& [name, value] : aim.values) slot_in(event.values, name) = value;
  if (rule.target && !aim.is_on_units && aim.sides.size() == 1) {
    if (!rule.hides_rule && event.who.empty()) event.who = aim.sides.front();
    slot_in(event.values, "side") = Value(aim.sides.front());
  }
  const bool is_secret = rule.hides_words || run.pack.table(visit.table).is_secret;
  const bool is_untold = is_secret || visit.part == Visit::Part::truth;
  const Voice outer = run.at.voice;
  const auto finish = [&] {
    if (!rule.target) tell_subject(run, event);
    if (rule.target && rule.target->is_other) name_subject(run, event);
    run.at.voice.audience = is_untold ? Audience::referee() : outer.audience;
    close(event);
  };
  const Speaking speaking(run, {outer.who, is_untold || rule.hides_rule ? Audience::referee() : outer.audience,
                                outer.subject, outer.hidden_cause});
  // Every row may find nobody and say to roll again, and the turn must still end.
  const bool may_roll_again = std::cmp_less(run.at.frames.size(), limits::run_nesting.most / 2);
  if (!rule.rolls_if_none.empty() && truly_finds_none(run, index, aim) && may_roll_again)
    schedule_rolls(run, rule.rolls_if_none, std::array{run.at.voice});
  if (is_void) {
    if (rule.if_none.empty() || rule.hides_rule) tell_void(aim, rule, event);
    return finish();
  }

  Effect effect{.rule = index, .title = event.title, .secret = event.secret};
  effect.audience = is_secret || rule.hides_rule ? Audience::referee() : outer.audience;
  put_on_aim(run, aim, as_sentence(each.empty() ? (words.empty() ? event.title : words) : each), effect);
  note_origin(run, rule, effect);
  if (rule.bluff && !each.empty()) effect.kept.emplace_back(untold_words, Value(words));
  if (rule.starts) set_start(run, *rule.starts, effect);
  // The players have just been told the bluff, so a start that has passed already becomes the next turn.
  if (rule.bluff && rule.starts && effect.has_started()) effect.starts_on = run.at.state.turn + 1;
  if (rule.lasts && !effect.awaits) set_end(run, *rule.lasts, effect);
  tell_aim(run, aim, effect, contains(words, each) ? "" : each, event);
  if (aim.choosing && aim.choosing->hit && !will_name_picks(run, aim)) effect.secret = event.secret;
  // In a second playing it may have fallen only on units that are not known here.
  const bool is_on_any = !aim.is_on_units || !aim.units.empty() || effect.to_pick > 0;
  const bool waits = !effect.has_started() || effect.to_pick > 0;
  std::vector<Event> news =
      is_on_any && effect.has_started() ? end_its_groups(run, effect, event) : std::vector<Event>();
  const bool stays = is_on_any && (waits || bring_about(run, effect, event, news));
  if (stays) offer_triggers(run, effect);
  const bool picks_by_dice = effect.to_pick > 0 && run.at.state.roster.picks_at_random;
  const std::int64_t id = stays ? put_in_force(run, std::move(effect)) : 0;
  if (picks_by_dice) event.awaits_pick = id;
  finish();
  emit_news(run, std::move(news));
}

void start_ruled_effect(Run& run, std::int64_t id) {
  State& state = run.at.state;
  Effect& standing = *effect_with(id, state);
  const EffectRule& whole = rule_of(standing, run.pack);
  const RowRule& rule = *whole.row;
  const bool was_bluff = whole.hidden && !std::exchange(standing.is_revealed, true);
  standing.is_revealed = whole.hidden;
  const Speaking speaking(run, voice_of(standing, whole));
  standing.starts_on.reset();
  if (std::exchange(standing.awaits, false) && rule.lasts) set_end(run, *rule.lasts, standing);
  Effect effect = standing;
  const Value* words = was_bluff ? find_in(effect.kept, untold_words) : nullptr;
  std::string lead = was_bluff ? "The truth comes out." : "Now due.";
  if (words != nullptr) add_sentence(lead, as_sentence(words->text()));
  Event event = summary_of(view_of(effect, whole, state.roster), lead);
  std::vector<Event> news = end_its_groups(run, effect, event);
  if (effect.to_pick == 0 && !bring_about(run, effect, event, news)) {
    std::erase_if(state.effects, [&](const Effect& other) { return other.id == id; });
  } else {
    offer_triggers(run, effect);
  }
  emit(run, std::move(event));
  emit_news(run, std::move(news));
}

void land_pick(Run& run, std::int64_t id, const UnitIds& picked) {
  State& state = run.at.state;
  Effect& standing = *effect_with(id, state);
  const EffectRule& whole = rule_of(standing, run.pack);
  const Effect::Choosing choosing = *std::exchange(standing.choosing, std::nullopt);
  run.offset = whole.offset;
  run.thrower.effect = id;
  standing.to_pick = 0;
  standing.text = choosing.each;
  UnitIds struck;
  for (std::size_t place = 0; place < picked.size(); ++place) {
    if (choosing.hit && std::ranges::count(*choosing.hit, static_cast<std::int64_t>(place) + 1) == 0) continue;
    standing.on.push_back({struck.emplace_back(picked[place]), choosing.each});
  }
  if (!standing.who.known()) standing.who = as_seated(state.roster[picked.front()].side, state, run.pack);
  Effect effect = standing;
  const Speaking speaking(run, voice_of(effect, whole));

  const Words names = state.roster.names_of(picked);
  const Words victims = state.roster.names_of(struck);
  const std::string lead = choosing.hit ? phrase("It threatens {}, and ", listed(names)) : "It ";
  const auto is_opening = [&](const Event& said) { return said.awaits_pick == id; };
  const auto opening = std::ranges::find_if(run.narrator.events(), is_opening);
  const bool has_opening = opening != run.narrator.events().end();
  const bool is_said =
      has_opening && (contains(opening->text, choosing.each) || contains(opening->secret, choosing.each));
  const std::string falls = lead + (struck.empty() ? "catches none" : "falls on " + listed(victims));
  const bool is_over = struck.empty() || choosing.is_over;
  const std::string terms = is_over ? falls + (struck.empty() ? "." : ", but is over by now.")
                                    : terms_in_words(run, effect, falls, is_said ? "" : choosing.each);
  Event event = effect_event(effect, whole, state.roster, terms);
  if (choosing.hit) event.values.emplace_back("struck", Value(List(victims.begin(), victims.end())));
  event.values.emplace_back("units", Value(List(names.begin(), names.end())));
  std::vector<Event> news;
  const bool is_due = whole.row && effect.has_started();
  const bool stays = !is_due || struck.empty() || bring_about(run, effect, event, news);
  if (is_over || !stays) drop_effect(state, id);
  if (has_opening) {
    opening->awaits_pick = 0;
    add_sentence(opening->hidden ? opening->secret : opening->text, event.text);
    add_sentence(opening->secret, event.secret);
    for (const std::string& name : names) note_literal(opening->literals, name);
    event.role = Role::echo;
  }
  emit(run, std::move(event));
  emit_news(run, std::move(news));
}

}  // namespace murphy
