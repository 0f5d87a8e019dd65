// What a row changes of units and sides.
#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/engine/sides.hpp"
#include "murphy/engine/untold_scores.hpp"
#include "murphy/pack/nouns.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

using How = Change::How;

/// "Men -2", "Move halved", "Quality now Rookie".
std::string change_in_words(const Change& change, std::int64_t amount) {
  if (change.how == How::set)
    return phrase("{} now {}", change.field, change.amount ? std::to_string(amount) : change.value);
  if (change.how == How::halve) return change.field + " halved";
  if (change.how == How::multiply) return phrase("{} x{}", change.field, amount);
  return phrase("{} {:+}{}", change.field, change.how == How::add ? amount : calculate(Op::negate, amount),
                change.is_percent ? "%" : "");
}

/// Nothing if that takes a number, and the value is none.
std::optional<std::string> changed(const std::string& value, const Change& change, std::int64_t amount) {
  if (change.how == How::set) return change.amount ? std::to_string(amount) : change.value;
  const std::string mark(mark_after_number(value));
  const auto number = value.empty() ? 0 : parse_number(std::string_view(value).substr(0, value.size() - mark.size()));
  if (!number) return std::nullopt;
  // A share is rounded down, but is at least 1. Of a field that is itself a percentage, it is so many points.
  if (change.is_percent && mark != "%" && amount > 0)
    amount = *number > 0 ? std::max<std::int64_t>(calculate(Op::multiply, *number, amount) / 100, 1) : 0;
  const Op op = change.how == How::add ? Op::add : (change.how == How::subtract ? Op::subtract : Op::multiply);
  const std::int64_t result =
      change.how == How::halve ? calculate(Op::divide_down, *number, 2) : calculate(op, *number, amount);
  // A number that is out of bounds already is left there.
  return std::to_string(
             std::clamp(result, std::min(change.bounds.low, *number), std::max(change.bounds.high, *number))) +
         mark;
}

/// A side's "VP +1" counts from 0, even where only fields that are there already are to be changed.
bool starts_score(const Change& change, bool is_for_unit) {
  return change.recurs && change.how == How::add && !is_for_unit;
}

class Changer {
 public:
  Changer(Run& run, Event& event)
      : run_(&run), event_(&event), is_all_secret_(event.hidden || (event.text.empty() && !event.secret.empty())) {}

  void change_field(const Change& change, const std::string& owner, std::vector<Unit::Field>& fields,
                    const Audience& audience) {
    const std::int64_t amount = amount_of(change);
    const bool is_for_unit = run_->at.voice.subject.has_value();
    auto field =
        std::ranges::find_if(fields, [&](const Unit::Field& each) { return same_name(each.name, change.field); });
    if (field == fields.end() && (change.is_percent || (change.needs_field && !starts_score(change, is_for_unit))))
      return;
    if (field == fields.end()) {
      keep_within(limits::unit_fields, fields.size() + 1);
      field = fields.insert(field, {change.field, "", change.makes_secret});
    }
    Change named = change;
    named.field = field->name;
    const std::string lead = (owner.empty() ? "" : owner + ": ") + change_in_words(named, amount);
    const auto now = changed(field->value, change, amount);
    if (!now) no_number = phrase("{} of {} is '{}', which is no number", field->name, owner, field->value);
    const auto told = [&](const std::string& value) {
      return change.how == How::set ? lead + "." : phrase("{}, now {}.", lead, value);
    };
    const auto by_hand = [&](const std::string& value) {
      return phrase("{}. Change it by hand, as '{}' is no number.", lead, value);
    };
    if (!now) {
      // What is wrong with a value that was set in private is no one else's business.
      const std::string believed = field->last_public.value_or(field->value);
      const auto would_be = changed(believed, change, amount);
      if (field->last_public)
        say(would_be ? told(tell_hearers(*field, change, amount, audience).value_or(*would_be)) : by_hand(believed),
            field->is_secret);
      return say(by_hand(field->value), field->is_secret || field->last_public);
    }
    const std::string heard = tell_hearers(*field, change, amount, audience).value_or(*now);
    say(told(heard), field->is_secret);
    if (heard != *now) say(phrase("In truth that leaves {}.", *now), true);
    if (field->last_public == now && field->for_sides.empty()) field->last_public.reset();
    field->value = *now;
  }

  /// Where the game has no names for its units, people must see to it.
  void instruct(const Change& change, const std::string& whom) {
    const bool is_move = change.field.empty();
    std::string words = is_move ? (change.how == How::lose ? "out of play" : "back in play")
                                : change_in_words(change, amount_of(change));
    if (change.bounds.low != Range::open_low) words += phrase(", to no less than {}", change.bounds.low);
    if (change.bounds.high != Range::open_high) words += phrase(", to no more than {}", change.bounds.high);
    extend(words, " ", change.if_words);
    say(phrase("{}: {}.", capitalised(whom), words), false);
  }

  /// Everyone sees a unit leave the table, or come back to it, whoever has been told why.
  void move_units(const Change& change, UnitIds units, UnitIds& lost) {
    Roster& roster = run_->at.state.roster;
    const bool loses = change.how == How::lose;
    std::erase_if(units, [&](UnitId id) { return roster[id].is_lost == loses; });
    if (units.empty()) return;
    for (const UnitId id : units) {
      loses ? roster.lose(id) : roster.bring_back(id);
      loses ? lost.push_back(id) : static_cast<void>(std::erase(lost, id));
    }
    const std::string news = phrase("{} play: {}.", loses ? "Out of" : "Back in", listed(roster.names_of(units)));
    run_->at.voice.audience.is_everyone() && !is_all_secret_ ? say(news, false) : add_sentence(in_sight, news);
  }

  std::string in_sight;
  std::string no_number;

 private:
  /// Changes what those who hear of it take the field to be, and gives that. Nothing if they know the truth.
  static std::optional<std::string> tell_hearers(Unit::Field& field, const Change& change, std::int64_t amount,
                                                 const Audience& audience) {
    const auto apply = [&](std::string& value) { return value = changed(value, change, amount).value_or(value); };
    if (audience.is_everyone()) {
      for (auto& known : field.for_sides) apply(known.second);
      return field.last_public ? std::optional(apply(*field.last_public)) : std::nullopt;
    }
    if (!field.last_public) field.last_public = field.value;
    if (audience.is_referee_only) return std::nullopt;
    const auto known =
        std::ranges::find_if(field.for_sides, [&](const auto& each) { return same_name(each.first, audience.side); });
    return apply(
        (known != field.for_sides.end() ? *known : field.for_sides.emplace_back(audience.side, *field.last_public))
            .second);
  }

  std::int64_t amount_of(const Change& change) {
    run_->meter.spend(1);
    run_->thrower.label = {nullptr, change.field};
    return change.amount ? Evaluator(*run_).number(change.amount->expr) : 0;
  }

  void say(const std::string& sentence, bool is_secret) {
    std::string& words = is_secret || is_all_secret_ ? event_->secret : event_->text;
    if (&words == &event_->secret) words = as_sentence(words);
    add_sentence(words, sentence);
  }

  Run* run_;
  Event* event_;
  bool is_all_secret_;
};

SideFields& side_to_change(const std::string& side, State& state) {
  const auto found =
      std::ranges::find_if(state.side_fields, [&](const SideFields& each) { return same_name(each.side, side); });
  return found != state.side_fields.end() ? *found : state.side_fields.emplace_back(SideFields{side, {}});
}

bool is_concerned(const std::optional<Subject>& subject, const std::string& owner, const Change& change, Run& run) {
  State& state = run.at.state;
  if (change.is_for_all()) return true;
  if (subject && !subject->id) return !change.if_words.empty();
  const Unit* unit = subject ? &state.roster[*subject->id] : nullptr;
  if (!change.if_field) return unit != nullptr && answers_to(*unit, change.if_noun, run.pack.units);
  const std::vector<Unit::Field>& fields = unit != nullptr ? unit->fields : fields_of_side(owner, state);
  const FieldTest& test = *change.if_field;
  if (const auto holds = test.holds_for(fields)) return *holds;
  // The change itself will say that its field holds no number.
  return same_name(test.field, change.field) && find_field(fields, change.field) != nullptr;
}

/// In a roll for nobody, the sides are reckoned from the victim's.
Voice side_meant(const Run& run, const Change& change, const Voice& victim) {
  const Value& own = run.at.voice.who.has_name() ? run.at.voice.who : victim.who;
  if (change.whose != Change::Whose::enemy) return {own};
  const std::string unnamed = own.has_name() ? "The enemy of " + own.text() : "The enemy";
  return {Value(enemy_of(own, run.at.state, run.pack).value_or(unnamed))};
}

/// The side that a field such as "Red VP" starts with, and the same change to that side's own "VP".
std::optional<std::pair<Voice, Change>> for_named_side(const Run& run, const Change& change) {
  const std::size_t space = change.field.rfind(' ');
  if (space == std::string::npos || change.whose != Change::Whose::victims || !change.is_for_all()) return std::nullopt;
  const std::string owner = replaced(change.field.substr(0, space), "'s", "");
  const auto side = find_side(sides_of(run.at.state, run.pack), owner);
  if (!side) return std::nullopt;
  Change own = change;
  own.field.erase(0, space + 1);
  own.whose = Change::Whose::own;
  return std::pair(Voice{Value(*side)}, std::move(own));
}

/// A side's change that only hidden units have brought about would give them away, so it waits for their `reveal`.
void change_side(Run& run, Changer& changer, const Change& change, const std::string& owner,
                 const std::optional<Subject>& cause, std::span<const Voice> victims) {
  State& state = run.at.state;
  if (cause && cause->id && !state.roster.knows(*cause->id)) return;
  const auto is_hidden = [&](const std::optional<Subject>& unit) {
    return unit && unit->id && state.roster[*unit->id].is_hidden;
  };
  UnitIds hidden;
  if (is_hidden(cause)) hidden.push_back(*cause->id);
  if (std::ranges::all_of(victims, is_hidden, &Voice::subject)) hidden.push_back(*victims.front().subject->id);
  Audience hearers = run.at.voice.audience;
  for (const UnitId id : hidden) hearers = hearers.within(state.roster.audience_of(id));
  SideFields& side = side_to_change(owner, state);
  const std::int64_t before = number_in(side.fields, change.field).value_or(0);
  changer.change_field(change, owner, side.fields, hearers);
  const auto after = number_in(side.fields, change.field);
  if (after && !hidden.empty() && run.at.voice.audience.is_everyone())
    note_untold(side, {std::move(hidden), change.field, hearers.side, calculate(Op::subtract, *after, before)});
}

}  // namespace

Kept how_kept(Run& run, std::span<const Change> changes, const Voice& victim) {
  State& state = run.at.state;
  Kept kept = Kept::not_at_all;
  for (const Change& change : changes) {
    const Voice owner = change.whose == Change::Whose::victims ? victim : side_meant(run, change, victim);
    if (change.field.empty() || (owner.subject && !owner.subject->id)) continue;
    const auto& fields = owner.subject ? state.roster[*owner.subject->id].fields
                                       : fields_of_side(owner.who.has_name() ? owner.who.text() : "", state);
    const Unit::Field* field = find_field(fields, change.field);
    const bool is_secret = field != nullptr && field->is_secret;
    if (is_secret && change.how == How::set) return Kept::without_words;  // they would give its new value
    if (is_secret) kept = Kept::with_words;
    if (kept == Kept::not_at_all && (field != nullptr || starts_score(change, owner.subject.has_value())))
      kept = Kept::without_words;
  }
  return kept;
}

Changed make_changes(Run& run, std::span<const Change> changes, std::span<const Voice> victims, Event& event) {
  Changer changer(run, event);
  Changed result;
  State& state = run.at.state;
  const std::optional<Subject> subject = run.at.voice.subject;
  const std::optional<Subject> cause = run.at.voice.hidden_cause ? Subject{run.at.voice.hidden_cause} : subject;
  for (const Change& written : changes) {
    UnitIds moving;
    const auto named = for_named_side(run, written);
    const Change& change = named ? named->second : written;
    const std::array of_side = {named ? named->first : side_meant(run, change, victims.front())};
    for (const Voice& victim : change.whose == Change::Whose::victims ? victims : of_side) {
      const std::optional<Subject>& unit = victim.subject;
      run.at.voice.subject = unit;  // so that a second playing can tell whose each die was
      const std::string owner = unit ? unit->name_in(state.roster) : (victim.who.has_name() ? victim.who.text() : "");
      if (!is_concerned(unit, owner, change, run)) continue;
      result.has_changed_units = result.has_changed_units || (unit && unit->id);
      if (unit && !unit->id) {
        changer.instruct(change, owner);
      } else if (!change.field.empty() && !unit) {
        change_side(run, changer, change, owner, cause, victims);
      } else if (!change.field.empty()) {
        changer.change_field(change, owner, state.roster.edit(*unit->id).fields, run.at.voice.audience);
        for (const Unit::Field& field : state.roster[*unit->id].fields) {
          if (same_name(field.name, change.field)) run.pack.units.check_field(owner, field);
        }
      } else if (unit) {
        moving.push_back(*unit->id);
      } else {
        changer.instruct(change, "the unit");
      }
    }
    changer.move_units(change, std::move(moving), result.lost);
  }
  run.at.voice.subject = subject;
  result.in_sight = std::move(changer.in_sight);
  result.no_number = std::move(changer.no_number);
  return result;
}

}  // namespace murphy
