// The sentences that say whom a row falls on, and when. None has a verb that must agree with a name.
#include <algorithm>

#include "murphy/engine/effects.hpp"
#include "murphy/engine/sides.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

/// "through turn 4, or until rallied". Outside a game no turn has a number.
std::string lasting_in_words(const Run& run, const Effect& effect, const Duration& lasts) {
  std::string words;
  if (effect.last_turn) {
    const std::int64_t turns =
        *effect.last_turn + 1 - effect.starts_on.value_or(std::max<std::int64_t>(run.at.state.turn, 1));
    words = run.at.in_game ? phrase("through turn {}", *effect.last_turn)
                           : (turns == 1 && effect.has_started() ? "for this turn" : "for " + counted(turns, "turn"));
  } else if (lasts.turns) {
    words = phrase("for {} {}", lasts.turns->text, lasts.turns->text == "1" ? "turn" : "turns");
  }
  if (lasts.last_turn && !effect.last_turn) extend(words, ", or ", phrase("through turn {}", *lasts.last_turn));
  extend(words, ", or ", lasts.until);
  // What is never recalled is only noted, such as a loss, and has no length to speak of.
  return words.empty() && lasts.is_recalled ? "for the rest of the game" : words;
}

std::string start_in_words(const Run& run, const Effect& effect, const Delay& starts) {
  if (!effect.starts_on) return starts.words;
  if (run.at.in_game || starts.on_turn) return phrase("on turn {}", *effect.starts_on);
  return *effect.starts_on == 2 ? "next turn" : phrase("in {} turns", *effect.starts_on - 1);
}

std::string owner_of(const Aim& aim) {
  return aim.sides.empty() ? "the owner" : aim.sides.front();
}

std::string first_picker(const Run& run, const Aim& aim) {
  if (aim.choosing->picker == Picker::owner) return owner_of(aim);
  if (aim.choosing->picker == Picker::referee) return "the referee";
  return enemy_of(aim.sides.empty() ? Value() : Value(aim.sides.front()), run.at.state, run.pack)
      .value_or("the opponent");
}

std::string who_picks(const Run& run, const Aim& aim) {
  if (aim.choosing->picker != Picker::both || aim.to_pick <= 1)
    return phrase("The choice lies with {}.", first_picker(run, aim));
  const std::int64_t first = (aim.to_pick + 1) / 2;
  return phrase("The choice of the first{} lies with {}, and of the {} with {}.",
                first == 1 ? "" : phrase(" {}", first), first_picker(run, aim),
                aim.to_pick - first == 1 ? "other" : phrase("other {}", aim.to_pick - first), owner_of(aim));
}

/// For the referee, where the game will never learn which units were picked.
std::string verdict_on_picks(const std::vector<std::int64_t>& hit) {
  Words places;
  for (const std::int64_t place : hit) places.push_back(std::to_string(place));
  if (hit.empty()) return "Once the picks are made, say that none is caught.";
  return phrase("Once the picks are made, say that it catches {} {}, in the order picked.",
                hit.size() == 1 ? "number" : "numbers", listed(places));
}

}  // namespace

std::string terms_in_words(const Run& run, const Effect& effect, const std::string& lead, const std::string& each) {
  const auto& row = rule_of(effect, run.pack).row;
  const std::string lasting = row && row->lasts ? lasting_in_words(run, effect, *row->lasts) : "";
  const bool lasts = !lasting.empty();
  std::string words = lead;
  // A long wait would keep what it does too far from whom it falls on.
  const bool is_in_lead = !lead.empty() && effect.has_started() && lasts && (each.empty() || row->lasts->until.empty());
  if (is_in_lead) extend(words, ", ", lasting);
  extend(words, ": ", each);
  words = as_sentence(words);
  if (run.at.in_game && effect.starts_on && effect.starts_on == effect.last_turn && lasts &&
      row->lasts->until.empty()) {
    add_sentence(words, phrase("It is for turn {} only.", *effect.starts_on));
  } else if (row && row->starts && !effect.has_started()) {
    add_sentence(words, phrase("It starts {}{}{}.", start_in_words(run, effect, *row->starts),
                               lasts ? ", and lasts " : "", lasting));
  } else if (lasts && !is_in_lead) {
    add_sentence(words, phrase("It lasts {}.", lasting));
  }
  return words;
}

bool will_name_picks(const Run& run, const Aim& aim) {
  return aim.to_pick > 0 && aim.has_names && (run.at.in_game || run.at.state.roster.picks_at_random);
}

void tell_aim(const Run& run, const Aim& aim, const Effect& effect, const std::string& each, Event& event) {
  const RowRule& rule = *rule_of(effect, run.pack).row;
  std::string& words = rule.hides_rule ? event.secret : event.text;
  const std::string whom = whom_in_words(aim, run.at.state.roster);
  // The names are added when the dice have picked.
  if (aim.to_pick > 0 && aim.has_names && run.at.state.roster.picks_at_random) return;
  if (aim.choosing && aim.choosing->hit) {
    const DiceTest& test = *rule.target->test;
    const bool is_own = aim.sides.empty() || run.at.voice.who.equals(Value(aim.sides.front())) ||
                        contains(lower(aim.choosing->noun), lower(aim.sides.front()));
    add_sentence(words, phrase("It threatens {}{}. {}", so_many(aim.to_pick, aim.choosing->noun),
                               is_own ? "" : " of " + aim.sides.front(), who_picks(run, aim)));
    add_sentence(words, terms_in_words(run, effect,
                                       phrase("{} then faces a {}, and is caught on {}",
                                              aim.to_pick == 1 ? "It" : "Each", test.dice.text, test.faces_in_words()),
                                       each));
    if (!will_name_picks(run, aim)) add_sentence(event.secret, verdict_on_picks(*aim.choosing->hit));
    return;
  }
  // An event that is for one side, or for all of them, says so by its heading or by having none.
  const bool goes_unsaid =
      !aim.is_on_units && !rule.hides_rule &&
      (event.who.empty() ? rule.target && rule.target->whose == Target::Whose::each : aim.sides == Words{event.who});
  const bool is_named = rule.target && !goes_unsaid && (!rule.names_target || rule.hides_rule || aim.to_pick > 0) &&
                        (!aim.is_on_units || !aim.units.empty() || aim.to_pick > 0);
  const bool is_on_all = !aim.is_on_units && aim.sides.size() > 1;
  std::string lead =
      is_named ? "It falls on " + (is_on_all ? (aim.sides.size() == 2 ? "both sides" : "every side") : whom) : "";
  const bool has_one_picker = aim.choosing && is_named && (aim.choosing->picker != Picker::both || aim.to_pick == 1);
  if (has_one_picker) lead += ", to be picked by " + first_picker(run, aim);
  add_sentence(words, terms_in_words(run, effect, lead, each));
  if (aim.choosing && !has_one_picker) add_sentence(words, who_picks(run, aim));
}

void tell_void(const Aim& aim, const RowRule& rule, Event& event) {
  const Target& target = *rule.target;
  const std::string noun = target.name.empty()
                               ? (target.is_lost ? "lost " : "") + target.noun + (target.having ? target.aside : "")
                               : target.name;
  add_sentence(rule.hides_rule ? event.secret : event.text,
               phrase("{}{}.", aim.finds_none ? "It finds no " + noun : "It falls on no unit",
                      rule.rolls_if_none.empty() ? ", and comes to nothing" : ""));
}

void name_subject(const Run& run, Event& event) {
  const auto& subject = run.at.voice.subject;
  if (!subject) return;
  const std::string& name = subject->name_in(run.at.state.roster);
  std::string& words = event.text.empty() && !event.secret.empty() ? event.secret : event.text;
  words = words.empty() ? phrase("For {}.", name) : phrase("For {}: {}", name, words);
}

void tell_subject(const Run& run, Event& event) {
  name_subject(run, event);
  if (const auto& subject = run.at.voice.subject; subject && subject->id && find_in(event.values, "units") == nullptr)
    event.values.emplace_back("units", names_as_value(std::array{*subject}, run.at.state.roster));
}

}  // namespace murphy
