// The moves on named units, and on the effects that the referee puts on them.
#include "unit_moves.hpp"

#include <algorithm>

#include <numeric>
#include <set>
#include "murphy/base/names.hpp"
#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/own_units.hpp"
#include "murphy/engine/picks.hpp"
#include "murphy/engine/sides.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/import/units.hpp"

namespace murphy {
namespace {

UnitIds units_called(const Words& names, const Board& board) {
  UnitIds ids;
  with_open_errors(board, [&](State& state) { ids = state.roster.find_each(names); });
  if (ids.empty()) fail_openly(Blame::command, "name the units");
  return ids;
}

std::string strength_of(const std::string& side, const Board& board) {
  const auto left = std::ssize(board.state.roster.in_play(board.rules.pack.units, side));
  return left > 0 ? std::to_string(left) : "none";
}

/// As the game spells it.
std::string side_to_join(const std::string& name, bool may_be_new, const Board& board) {
  const Pack& pack = board.rules.pack;
  const Words sides = sides_of(board.truth, pack);
  for (const Words& known : {sides, pack.units.hidden_sides}) {
    if (const auto side = find_side(known, name)) return *side;
  }
  if (const auto side = may_be_new ? std::nullopt : name_typed(name, sides)) return *side;
  const Argument* option = pack.units.sides ? &pack.setup[*pack.units.sides] : nullptr;
  const bool seats_are_fixed =
      !pack.units.fixed_sides.empty() || (option != nullptr && (option->usual || option->required));
  if (sides.empty() || (may_be_new && !seats_are_fixed)) return name;
  if (may_be_new)
    fail_openly(Blame::command, "this pack's sides are fixed when the game starts: they are {}", listed(sides));
  const Words open = sides_of(as_known_to(Viewer::players(), board.truth, pack), pack);
  fail(Blame::command, {.message = unknown_name("side", name, sides),
                        .remedy = seats_are_fixed || nearest_name(name, open) ? Remedy::none : Remedy::add_side,
                        .for_players = unknown_name("side", name, open)});
}

/// The pack's words on a change are for those who have heard of the change.
void note_change_among(const Audience& audience, const Board& board) {
  const std::size_t earlier = board.events.all().size();
  note_change_of_units(board);
  for (Event& event : board.events.all().subspan(earlier)) event.confine_to(audience);
}

Change change_of(const ChangeUnit& request) try {
  const std::string field(trim(request.field));
  if (field.empty() || is_built_in_field(field))
    fail_openly(Blame::command, "name a field that holds a number, such as Men");
  if (limits::unit_name.exceeded_by(field.size())) fail_openly(Blame::command, "{}", describe(limits::unit_name));
  const std::string amount(trim(request.amount));
  const bool has_sign = !amount.empty() && (is_one_of(amount[0], "+-") || !starts_like_dice(amount));
  const std::vector<Change> changes = parse_changes(phrase("Field {}{}", has_sign ? "" : "+", amount));
  if (changes.size() != 1 || !changes[0].is_for_all()) throw UnplacedError("");
  Change change = changes[0];
  change.field = field;
  change.makes_secret = is_secret_field(field);
  return change;
} catch (const UnplacedError&) {
  fail_openly(Blame::command, "'{}' is no amount to change a field by. Write it as in -3, +1 or +d3",
              shortened(request.amount));
}

struct Changed {
  Unit unit;
  std::string text;
  bool is_secret = false;
};

Changed with_field_set(const SetUnit& set, Unit unit, const Board& board) {
  const std::string name = unit.name;
  std::string heading(trim(set.field));
  if (heading.empty()) fail_openly(Blame::command, "the field has no name");
  const bool is_own = !is_among(name_key(heading), {"name", "kind", "side"});
  if (set.is_secret && !is_own)
    fail_openly(Blame::command,
                "a unit's name, kind and side cannot be secret. Use a field of your own, or hide the unit");
  if (same_name(heading, "hidden"))
    fail(Blame::command,
         openly({.message = "a field cannot hide a unit, or bring it into view", .remedy = Remedy::hide_or_reveal}));
  const std::string_view value = trim(set.value).substr(
      is_own && trim(set.value).starts_with('=') && parse_number(trim(set.value).substr(1)) ? 1 : 0);
  bool is_secret = false;
  bool is_new = false;
  if (same_name(heading, "side")) {
    unit.side = side_to_join(set.value, false, board);
  } else if (!is_own) {
    (same_name(heading, "name") ? unit.name : unit.kind) = set.value;
  } else {
    auto field =
        std::ranges::find_if(unit.fields, [&](const Unit::Field& each) { return same_name(each.name, heading); });
    is_new = field == unit.fields.end();
    if (is_new) field = unit.fields.insert(field, {heading, "", is_secret_field(heading)});
    // Where there is a plain number, "-3" is far more likely meant as a change.
    const bool has_sign = !set.value.empty() && is_one_of(set.value[0], "+-") &&
                          (parse_number(set.value) || reads_as_dice(set.value.substr(1)));
    if (has_sign && !field->value.empty() && is_digit(field->value[0]) && parse_number(field->value) > 0) {
      fail(Blame::command,
           {.message = phrase("{} of {} is {}, and this would make it {}", field->name, name, field->value, set.value),
            .remedy = Remedy::change_or_set,
            .subject = set.value});
    }
    field->value = value;
    field->last_public.reset();
    field->for_sides.clear();
    field->is_secret = is_secret = field->is_secret || set.is_secret;
    heading = field->name;
    board.rules.pack.units.check_field(name, *field);
  }
  if (!is_own) unit = as_pack_has_it(std::move(unit), board.rules.pack);
  const std::string change = is_new ? phrase("{} has a new field, {}: {}", name, heading, value)
                                    : phrase("The {}{} of {} is now {}", heading, is_own ? " field" : "", name, value);
  return {std::move(unit), value.empty() ? phrase("{} has no {} now.", name, heading) : as_sentence(change), is_secret};
}

/// By their names; or one unit by some words of its name, if they fit no other that may be picked.
UnitIds units_picked(const Words& names, std::span<const OpenPick> picks, const Roster& roster) {
  std::set<UnitId> choices;
  for (const OpenPick& pick : picks) choices.insert(pick.choices.begin(), pick.choices.end());
  UnitIds lost;
  std::ranges::copy_if(choices, std::back_inserter(lost), [&](UnitId id) { return roster[id].is_lost; });
  try {
    return roster.find_each(names, lost);
  } catch (const UnplacedError&) {
    const std::string typed = join(names, " ");
    std::erase_if(choices, [&](UnitId id) { return !roster.knows(id) || !is_part_of_name(typed, roster[id].name); });
    if (choices.size() != 1 || !roster.called(typed).empty()) throw;
    return {*choices.begin()};
  }
}

}  // namespace

void note_change_of_units(const Board& board) {
  note_literals_of_units(board.state);
  interpret(board, {}, [](Interpreter& interpreter, const TableOptions&) { interpreter.units_changed(); });
}

Event about_units(const Roster& roster, const UnitIds& ids, std::string text) {
  const Words names = roster.names_of(ids);
  Event event = Event::for_all(std::move(text));
  event.who = roster[ids.front()].side;
  event.values = {{"units", Value(List(names.begin(), names.end()))}};
  note_literal(event.literals, event.text);
  for (const UnitId id : ids) event.confine_to(roster.audience_of(id));
  return event;
}

std::vector<UnitIds> units_by_side(const UnitIds& ids, const Board& board) {
  std::vector<UnitIds> sides;
  const Roster& roster = board.state.roster;
  for (const std::string& side : roster.sides()) {
    UnitIds own = ids;
    std::erase_if(own, [&](UnitId id) { return roster[id].side != side || !roster.knows(id); });
    if (!own.empty()) sides.push_back(std::move(own));
  }
  return sides;
}

void carry_out(const AddUnit& add, const Board& board) {
  const UnitRules& rules = board.rules.pack.units;
  const Unit unit{.side = side_to_join(add.side, add.is_new_side, board),
                  .name = add.name,
                  .kind = add.kind,
                  .is_hidden = add.is_hidden};
  with_open_errors(board, [&](State& state) { state.roster.add(as_pack_has_it(unit, board.rules.pack), rules); });
  Roster& roster = board.state.roster;
  const UnitId id = roster.add(as_pack_has_it(unit, board.rules.pack), rules);
  if (!roster.knows(id)) return;
  board.events.add() = about_units(roster, {id},
                                   phrase("Gains {}{}, and now has {} in all.", roster[id].name,
                                          roster[id].is_hidden ? ", hidden" : "", strength_of(roster[id].side, board)));
  note_change_among(roster.audience_of(id), board);
}

void carry_out(const LoseUnits& lose, const Board& board) {
  const std::vector<UnitIds> sides = units_by_side(units_called(lose.names, board), board);
  for (const UnitIds& ids : sides) {
    Roster& roster = board.state.roster;
    for (const UnitId id : ids) roster.lose(id);
    board.events.add() = about_units(roster, ids,
                                     phrase("Loses {}, and has {} left.", listed(roster.names_of(ids)),
                                            strength_of(roster[ids.front()].side, board)));
    interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) { interpreter.lose(ids); });
  }
  if (!sides.empty()) note_change_of_units(board);
}

void carry_out(const ReturnUnits& back, const Board& board) {
  UnitIds all;
  with_open_errors(board, [&](State& state) {
    all = state.roster.find_each(back.names, state.roster.lost());
    for (const UnitId id : all) {
      if (!state.roster[id].is_lost) throw UnplacedError(phrase("{} is in play already", state.roster[id].name));
    }
  });
  const std::vector<UnitIds> sides = units_by_side(all, board);
  for (const UnitIds& ids : sides) {
    Roster& roster = board.state.roster;
    for (const UnitId id : ids) roster.bring_back(id);
    board.events.add() = about_units(roster, ids,
                                     phrase("Regains {}, and now has {} in all.", listed(roster.names_of(ids)),
                                            strength_of(roster[ids.front()].side, board)));
  }
  if (!sides.empty()) note_change_of_units(board);
}

void carry_out(const ChangeUnit& change, const Board& board) {
  const Change by = change_of(change);
  const std::optional<Target> whom = whom_in_game(change.whom, board);
  if (!whom || whom->picker) fail_openly(Blame::command, "name the unit or the side");
  const Audience audience = audience_in_game(change.audience, board);
  interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) {
    interpreter.position().voice.audience = audience;
    interpreter.change(by, *whom);
  });
}

void carry_out(const SetUnit& set, const Board& board) {
  const UnitRules& rules = board.rules.pack.units;
  UnitId id = 0;
  Changed changed;
  with_open_errors(board, [&](State& state) {
    const auto in_play = state.roster.find_unless_lost(set.name, "");
    UnitIds all(state.roster.all().size());
    std::iota(all.begin(), all.end(), UnitId{0});
    id = in_play ? *in_play : state.roster.find_each({set.name}, all).front();
    changed = with_field_set(set, state.roster[id], board);
    const std::string old_side = state.roster[id].side;
    const std::string name = state.roster[id].name;
    state.roster.replace(id, changed.unit, rules);
    if (!find_side(state.roster.sides(), old_side))
      throw UnplacedError(
          phrase("{} is the only unit that {} has had. Lose it, and add it to {}", name, old_side, changed.unit.side));
  });
  Roster& roster = board.state.roster;
  // Until now its new side has not known of it, and so hears nothing of what follows.
  if (const Unit& unit = changed.unit; unit.is_hidden && unit.side != roster[id].side) {
    Event& gain = board.events.add() = Event::for_all(phrase("Gains {}, hidden.", unit.name));
    gain.who = unit.side;
    note_literal(gain.literals, gain.text);
    gain.confine_to(Audience::of_side(unit.side));
  }
  if (!roster.knows(id)) return;
  const Audience audience = changed.is_secret ? Audience::referee() : roster.audience_of(id);
  roster.replace(id, changed.unit, rules);
  Event& event = board.events.add() = about_units(roster, {id}, changed.text);
  event.to.clear();
  event.confine_to(audience);
  if (!changed.is_secret) note_change_among(audience, board);
}

void carry_out(const HideUnits& hide, const Board& board) {
  const UnitIds all = units_called(hide.names, board);
  with_open_errors(board, [&](State& state) {
    for (const UnitId id : state.roster.find_each(hide.names)) {
      if (state.roster[id].is_hidden) throw UnplacedError(phrase("{} is hidden already", state.roster[id].name));
      state.roster.set_hidden(id, true);
    }
  });
  for (const UnitIds& ids : units_by_side(all, board)) {
    Roster& roster = board.state.roster;
    for (const UnitId id : ids) roster.set_hidden(id, true);
    board.events.add() = about_units(roster, ids, phrase("Hidden from now on: {}.", listed(roster.names_of(ids))));
  }
}

void carry_out(const PickUnits& pick, const Board& board) {
  if (board.chance.is_replay()) return;  // every move ends by recalling the picks that were made in it
  const Pack& pack = board.rules.pack;
  UnitIds units;
  OpenPick open;
  with_open_errors(board, [&](State& state) {
    if (pick.at_random && !next_pick(state, pack, 0)) throw UnplacedError("no pick is open");
    if (pick.at_random) return;
    Roster named = state.roster;
    if (!board.reader.side().empty()) named.show_to(board.reader);
    open = pick_answered_by(units = units_picked(pick.names, open_picks(state, pack), named), pick.event, state, pack);
  });
  interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) {
    pick.at_random ? interpreter.pick_at_random(0) : interpreter.pick(open, units);
  });
}

void carry_out(const OwnEffect& effect, const Board& board) {
  const Pack& pack = board.rules.pack;
  OwnEffect own = effect;
  own.audience = audience_in_game(effect.audience, board);
  const std::optional<Target> whom = whom_in_game(effect.on, board);
  own_effect_of(own, board.truth, pack);
  for (const UnitId unit : whom && whom->units ? *whom->units : UnitIds()) {
    const Unit& named = board.truth.roster[unit];
    if (named.is_lost)
      fail(Blame::command, {.message = phrase("{} has been lost already", named.name),
                            .for_players = named.is_hidden ? "" : phrase("{} has been lost already", named.name)});
    if (!own.audience.side.empty() && own.audience.within(board.truth.roster.audience_of(unit)).is_referee_only) {
      fail(Blame::command,
           {.message = phrase("{} is hidden from {}, who cannot be told of an effect on it. Reveal it first",
                              named.name, own.audience.side),
            .option = "to"});
    }
  }
  // Only in the true game does its name matter.
  if (board.chance.is_replay()) own.name.clear();
  interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) {
    interpreter.start_own(own, whom ? &*whom : nullptr);
  });
}

}  // namespace murphy
