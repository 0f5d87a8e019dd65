// The moves on named units, and the picks that Murphy makes for itself.
#include "unit_moves.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/engine/unit_reports.hpp"
#include "murphy/import/units.hpp"

namespace murphy {
namespace {

/// What is wrong with a unit's name is no secret, as the players can list the units too.
template <class Work>
auto with_open_errors(Work work) try {
  return work();
} catch (const UnplacedError& error) {
  fail_openly(Blame::command, "{}", error.what());
}

Event about_units(const Roster& roster, const UnitIds& ids, std::string text) {
  const Words names = roster.names_of(ids);
  Event event = Event::for_all(std::move(text));
  event.who = roster[ids.front()].side;
  event.values = {{"units", Value(List(names.begin(), names.end()))}};
  note_literal(event.literals, event.text);
  return event;
}

std::string strength_of(const std::string& side, const Board& board) {
  const auto left = std::ssize(board.state.roster.in_play(board.rules.pack.units, side));
  return left > 0 ? std::to_string(left) : "none";
}

/// As the game spells it.
std::string side_called(const std::string& name, bool may_be_new, const Board& board) {
  const Pack& pack = board.rules.pack;
  Words sides = board.state.roster.sides();
  const Argument* option = pack.units.sides ? &pack.setup[*pack.units.sides] : nullptr;
  const Value* seated = option != nullptr ? find_in(board.state.saved, option->variable) : nullptr;
  for (const Value& side : seated != nullptr && seated->is(Value::Kind::list) ? seated->list() : List()) {
    if (!board.state.roster.has_side(side.text())) sides.push_back(side.text());
  }
  const auto found = std::ranges::find_if(sides, [&](const auto& side) { return same_name(side, name); });
  if (found != sides.end()) return *found;
  const bool seats_are_fixed = option != nullptr && (option->usual || option->required);
  if (sides.empty() || (may_be_new && !seats_are_fixed)) return name;
  if (may_be_new)
    fail_openly(Blame::command, "this pack's sides are fixed when the game starts: they are {}", listed(sides));
  fail(Blame::command,
       openly({.message = unknown_name("side", name, sides),
               .remedy = seats_are_fixed || nearest_name(name, sides) ? Remedy::none : Remedy::add_side}));
}

void note_change(const Board& board) {
  note_literals_of_units(board.state);
  interpret(board, {}, [](Interpreter& interpreter, const TableOptions&) { interpreter.units_changed(); });
}

}  // namespace

void carry_out(const AddUnit& add, const Board& board) {
  Roster& roster = board.state.roster;
  const UnitId id = with_open_errors([&] {
    return roster.add({side_called(add.side, add.is_new_side, board), add.name, add.kind}, board.rules.pack.units);
  });
  board.events.add() = about_units(
      roster, {id}, phrase("Gains {}, and now has {} in all.", roster[id].name, strength_of(roster[id].side, board)));
  note_change(board);
}

void carry_out(const LoseUnits& lose, const Board& board) {
  const UnitIds all = with_open_errors([&] { return board.state.roster.find_each(lose.names); });
  if (all.empty()) fail_openly(Blame::command, "name the units that are lost");
  for (const std::string& side : board.state.roster.sides()) {
    Roster& roster = board.state.roster;
    UnitIds ids = all;
    std::erase_if(ids, [&](UnitId id) { return roster[id].side != side; });
    if (ids.empty()) continue;
    for (const UnitId id : ids) roster.lose(id);
    board.events.add() = about_units(
        roster, ids, phrase("Loses {}, and has {} left.", listed(roster.names_of(ids)), strength_of(side, board)));
    interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) { interpreter.lose(ids); });
  }
  note_change(board);
}

void carry_out(const SetUnit& set, const Board& board) {
  Roster& roster = board.state.roster;
  const UnitId id = with_open_errors([&] { return roster.find(set.name); });
  Unit unit = roster[id];
  const std::string name = unit.name;
  std::string heading(trim(set.field));
  if (heading.empty()) fail_openly(Blame::command, "the field has no name");
  const bool is_own = !is_among(name_key(heading), {"name", "kind", "side"});
  if (set.is_secret && !is_own)
    fail_openly(Blame::command, "a unit's name, kind and side cannot be secret. Use a field of your own");
  bool is_secret = false;
  bool is_new = false;
  if (same_name(heading, "side")) {
    unit.side = side_called(set.value, false, board);
    const auto is_of_side = [&](const Unit& other) { return other.side == roster[id].side; };
    if (unit.side != roster[id].side && std::ranges::count_if(roster.all(), is_of_side) == 1)
      fail_openly(Blame::command, "{} is the only unit that {} has had. Lose it, and add it to {}", name,
                  roster[id].side, unit.side);
  } else if (same_name(heading, "name") || same_name(heading, "kind")) {
    (same_name(heading, "name") ? unit.name : unit.kind) = set.value;
  } else {
    auto field =
        std::ranges::find_if(unit.fields, [&](const Unit::Field& each) { return same_name(each.name, heading); });
    is_new = field == unit.fields.end();
    if (is_new) field = unit.fields.insert(field, {heading, "", is_secret_field(heading)});
    field->value = set.value;
    field->is_secret = is_secret = field->is_secret || set.is_secret;
    heading = field->name;
  }
  with_open_errors([&] { roster.replace(id, std::move(unit), board.rules.pack.units); });
  Event& event = board.events.add() =
      about_units(roster, {id},
                  trim(set.value).empty()
                      ? phrase("{} has no {} now.", name, heading)
                      : as_sentence(is_new ? phrase("{} has a new field, {}: {}", name, heading, trim(set.value))
                                           : phrase("The {}{} of {} is now {}", heading, is_own ? " field" : "", name,
                                                    trim(set.value))));
  if (is_secret) std::swap(event.text, event.secret);
  event.hidden = is_secret;
  if (!is_secret) note_change(board);
}

void carry_out(const PickUnits& pick, const Board& board) {
  const Pack& pack = board.rules.pack;
  if (pick.at_random && open_picks(board.state, pack).empty()) fail_openly(Blame::command, "no pick is open");
  interpret(board, {}, [&](Interpreter& interpreter, const TableOptions&) {
    if (pick.at_random) return interpreter.pick_at_random(0);
    const UnitIds units = with_open_errors([&] { return board.state.roster.find_each(pick.names); });
    interpreter.pick(with_open_errors([&] { return pick_answered_by(units, board.state, pack); }).effect, units);
  });
}

void carry_out(const OwnEffect& effect, const Board& board) {
  board.events.add() = with_open_errors([&] { return start_own_effect(board.state, board.rules.pack, effect); });
}

}  // namespace murphy
