#include "roller.hpp"

#include <algorithm>

#include "murphy/app/actions.hpp"
#include "murphy/base/names.hpp"
#include "murphy/engine/sides.hpp"
#include "murphy/pack/references.hpp"
#include "whom.hpp"

namespace murphy {
namespace {

bool differ_in_play(const State& before, const State& after) {
  const auto same_effect = [](const Effect& a, const Effect& b) { return a.id == b.id && a.copies == b.copies; };
  return !std::ranges::equal(before.effects, after.effects, same_effect) || before.side_fields != after.side_fields ||
         (before.roster.revision() != after.roster.revision() &&
          !std::ranges::equal(before.roster.all(), after.roster.all()));
}

/// The drawn rows of one pack, under another pack's name.
void copy_drawn(const State& from, const std::string& from_name, State& to, const std::string& to_name) {
  for (const auto& [key, rows] : from.drawn) {
    if (key.starts_with(from_name + ":")) to.drawn[to_name + key.substr(from_name.size())] = rows;
  }
}

std::string field_for_column(const std::string& name, const Voice& voice, const State& state) {
  const std::string owner =
      voice.subject ? voice.subject->name_in(state.roster) : (voice.who.has_name() ? voice.who.text() : "");
  std::span<const Unit::Field> fields;
  if (voice.subject && voice.subject->id) fields = state.roster[*voice.subject->id].fields;
  if (!voice.subject) fields = fields_of_side(owner, state);
  const auto field = std::ranges::find_if(fields, [&](const Unit::Field& each) { return same_name(each.name, name); });
  if (field != fields.end()) return field->value;
  if (voice.subject && voice.subject->id && same_name(name, "kind")) return state.roster[*voice.subject->id].kind;
  if (voice.who.has_name() && same_name(name, "side")) return voice.who.text();
  fail(Blame::command, {.message = phrase("'{}' is no column of the table, and no field of {}", shortened(name), owner),
                        .option = "column"});
}

}  // namespace

Roller::Roller(Chance& chance, Events& events, const RollOf& request, Detail detail, Viewer reader)
    : chance_(&chance),
      events_(&events),
      request_(&request),
      reader_(std::move(reader)),
      detail_(detail),
      for_dice_(chance, events, detail, request.listing) {}

void Roller::use_game(Game game, std::optional<Target> whom) {
  game_ = std::move(game);
  whom_ = std::move(whom);
}

Roller::Seat& Roller::seat_for(const Pack& pack, const TableOptions& options) try {
  Seat& seat = seats_[&pack];
  if (seat.interpreter) return seat;
  const bool needs_options = std::ranges::any_of(pack.setup, [&](const Argument& option) {
    return option.required && !(request_->units && pack.units.sides && &option == &pack.setup[*pack.units.sides]);
  });
  seat.state = needs_options ? blank_state(pack) : set_up(pack, {{}, request_->units});
  const bool has_rules = std::ranges::any_of(pack.effects, [](const EffectRule& rule) { return rule.row.has_value(); });
  if (game_.state != nullptr && &pack != game_.pack && (has_rules || whom_)) {
    seat.state.turn = game_.state->turn;
    seat.state.roster = game_.state->roster;
    const Words sides = sides_of(*game_.state, *game_.pack);
    if (pack.units.sides && !sides.empty())
      slot_in(seat.state.saved, pack.setup[*pack.units.sides].variable) = Value(List(sides.begin(), sides.end()));
    for (UnitId id = 0; id < seat.state.roster.all().size(); ++id) {
      Unit& unit = seat.state.roster.edit(id);
      if (!pack.units.settle_group(unit)) throw UnplacedError(pack.units.why_no_group(unit));
    }
  }
  if (game_.state == nullptr) seat.state.roster.show_to(reader_);
  if (game_.state == nullptr) choose_how_to_pick(request_->picks_at_random, seat.state);
  if (!whom_ && !request_->whom.empty()) seat.whom = whom_called(request_->whom, seat.state, pack);
  seat.interpreter = std::make_unique<Interpreter>(pack, *chance_, *events_, options, detail_);
  return seat;
} catch (const UnplacedError& error) {
  fail(Blame::command, "{}", error.what());
}

void Roller::roll_for_each(const Rollable& rollable) try {
  static const Pack no_rules;
  const auto* table = std::get_if<TableRoll>(&rollable);
  const Pack& pack = game_.pack != nullptr ? *game_.pack : (table != nullptr ? *table->pack : no_rules);
  Seat& seat = seat_for(pack, table != nullptr ? table->for_others : TableOptions());
  const Target& whom = whom_ ? *whom_ : *seat.whom;
  if (whom.picker) throw UnplacedError("nobody can pick before the roll. Name the units that were picked");
  cast_ = game_.state != nullptr ? game_.state : &seat.state;
  seat.interpreter->reset(*cast_, game_.state != nullptr);
  auto [voices, rolls] = seat.interpreter->voices_for(whom);
  const std::size_t first = events_->all().size();
  for (const Voice& voice : voices) {
    // A second playing, which lacks some of these, finds its place again by this.
    const std::string place = voice.subject && voice.subject->id ? phrase("for {}", *voice.subject->id) : "for";
    chance_->is_replay() ? static_cast<void>(chance_->recall(place)) : chance_->note(place, {});
    roll_for(rollable, voice);
  }
  if (voices.empty())
    events_->add() = Event::for_referee(phrase("There is nobody to roll for: '{}' finds no unit.", whom.words));
  if (first < events_->all().size()) {
    std::vector<Roll>& own = events_->all()[first].rolls;
    own.insert(own.begin(), rolls.begin(), rolls.end());
  }
} catch (const UnplacedError& error) {
  fail(Blame::command, {.message = error.what(), .option = "for"});
}

void Roller::roll_for(const Rollable& rollable, Voice voice) {
  const auto* dice = std::get_if<Formula>(&rollable);
  if (dice == nullptr) return roll_table(std::get<TableRoll>(rollable), std::move(voice));
  for_dice_.roll(*dice);
  Event& event = events_->last();
  if (voice.who.has_name()) event.who = voice.who.text();
  if (!voice.subject) return;
  const std::string& name = voice.subject->name_in(cast_->roster);
  event.title += " for " + name;
  note_literal(event.literals, name);
  if (voice.subject->id) event.values.emplace_back("units", Value(List{Value(name)}));
}

void Roller::roll_table(const TableRoll& roll, Voice voice) {
  const Pack& pack = *roll.pack;
  Seat& seat = seat_for(pack, roll.for_others);
  // Without a rule or a unit, a roll that is not saved is the same as outside a game.
  const bool is_own = &pack == game_.pack && (game_.is_saved || whom_ || roll.has_rules);
  const bool remembers = game_.is_saved && !is_own && (pack.imported || !roll.picker.table().repeats);
  const std::string name = remembers ? name_in_game(pack, game_.home_of(pack), *game_.state) : "";
  if (remembers) copy_drawn(*game_.state, name, seat.state, pack.name);
  const State& before = is_own ? *game_.state : seat.state;
  seat.interpreter->reset(before, is_own || remembers);
  std::optional<RowPicker> by_field;
  if (roll.by_field) {
    TableOptions options = *roll.by_field;
    options.column = field_for_column(*options.column, voice, *cast_);
    by_field.emplace(pack, roll.picker.id(), options);
  }
  voice.audience = game_.audience;
  if (voice.who.has_name()) voice.who = as_seated(voice.who.text(), before, pack);
  seat.interpreter->position().voice = std::move(voice);
  seat.interpreter->roll_table(by_field ? *by_field : roll.picker, request_->tables.unique.value_or(1));
  if (!game_.is_saved && before.roster.picks_at_random) seat.interpreter->pick_at_random(before.effects_started);
  const State& after = seat.interpreter->position().state;
  if (is_own && game_.is_saved) {
    *game_.state = after;
    return;
  }
  has_lost_changes_ = has_lost_changes_ || (game_.state != nullptr && differ_in_play(before, after));
  if (remembers) copy_drawn(after, pack.name, *game_.state, name);
}

void Roller::label(std::span<Event> events) const {
  for (Event& event : events) {
    std::string own = std::exchange(event.title, request_->label);
    note_literal(event.literals, request_->label);
    if (const Value* units = event.bare.empty() ? nullptr : find_in(event.values, "units"))
      event.title += " for " + units->text();
    if (!event.bare.empty()) continue;
    std::string& words = event.hidden ? event.secret : event.text;
    extend(own, ": ", words);
    words = std::move(own);
  }
}

}  // namespace murphy
