#include "murphy/engine/carry_over.hpp"

#include <algorithm>

#include "murphy/engine/arguments.hpp"
#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/drawn_rows.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/own_units.hpp"
#include "murphy/engine/sides.hpp"

namespace murphy {
namespace {

std::vector<const EffectRule*> rules_named(const Pack& pack, const std::string& name) {
  std::vector<const EffectRule*> rules;
  for (const EffectRule& rule : pack.effects) {
    if (rule.name == name) rules.push_back(&rule);
  }
  return rules;
}

int likeness(const EffectRule& a, const EffectRule& b) {
  const std::array alike = {a.hidden == b.hidden,
                            a.ends_on == b.ends_on,
                            a.lasts.has_value() == b.lasts.has_value(),
                            a.at_turn_start.empty() == b.at_turn_start.empty(),
                            a.at_turn_end.empty() == b.at_turn_end.empty(),
                            a.keeps == b.keeps,
                            a.text.words == b.text.words};
  return static_cast<int>(std::ranges::count(alike, true));
}

class Carrier {
 public:
  Carrier(const Pack& from, const Pack& to) : from_(&from), to_(&to) {}

  State carry(const State& old) {
    State state = old;
    roster_ = &old.roster;
    State fresh = blank_state(*to_);
    state.saved = std::move(fresh.saved);
    state.piles = std::move(fresh.piles);
    Record saved = old.saved;
    // A pack may give up an option of its own for Murphy's.
    if (const Value* turns = find_in(saved, "turns"); turns != nullptr && find_in(state.saved, "turns") == nullptr) {
      if (turns->is(Value::Kind::number)) state.length = turns->number();
      if (turns->is(Value::Kind::number)) slot_in(saved, "turns") = Value();
    }
    carry_saved(saved, state.saved);
    add_new_options(old.saved, sides_of(old, *from_), state);
    for (const Pile& pile : old.piles) carry(pile, state.piles);
    for (const Table& table : from_->named_tables()) carry_drawn_rows(table, state);
    for (Effect& effect : state.effects) carry(effect);
    carry(state.roster);
    if (!from_->units.own) add_missing_own_units(state.roster, *to_);
    if (misfits_.empty()) return state;
    fail(Blame::file, "the game does not fit {}, so it keeps the pack that it has: {}", to_->source.name,
         shortened(join(misfits_, "; "), 2'000));
  }

 private:
  Value carry(const Value& value) {
    if (value.is(Value::Kind::table)) {
      const std::string& name = from_->table(value.table()).name;
      const auto table = to_->find_table(name);
      if (!table) misfits_.push_back(phrase("the table '{}' is gone, and the game still points to it", name));
      return table ? Value(*table) : Value();
    }
    if (value.is(Value::Kind::record)) return Value(carry(value.record()));
    if (!value.is(Value::Kind::list)) return value;
    List items;
    for (const Value& item : value.list()) items.push_back(carry(item));
    return Value(std::move(items));
  }

  Record carry(Record record) {
    for (auto& field : record) field.second = carry(field.second);
    return record;
  }

  void carry_saved(const Record& old, Record& saved) {
    for (const auto& [name, value] : old) {
      const Value* initial = find_in(from_->saved, name);
      const bool was_used = value.known() && name != "@sides" && (initial == nullptr || !initial->equals(value));
      const Value* now = find_in(saved, name);
      if (now == nullptr && was_used) misfits_.push_back(phrase("the saved value '{}' is gone", name));
      if (now == nullptr) continue;
      if (initial != nullptr && initial->known() && now->known() && initial->kind() != now->kind()) {
        if (was_used)
          misfits_.push_back(phrase("the saved value '{}' was {}, and is now {}", name, name_of(initial->kind()),
                                    name_of(now->kind())));
      } else {
        slot_in(saved, name) = carry(value);
      }
    }
  }

  /// A pack that has joined may want more of each side than the game has kept, such as its number of units.
  void seat_again(const Argument& option, const Words& sides, const Value* old, State& state) const {
    const List before = old != nullptr ? old->as_list() : List();
    const auto is_whole = [&](const Value& side) {
      return std::ranges::all_of(option.parts, [&](const Argument& part) {
        return side.is(Value::Kind::record) && find_in(side.record(), part.name) != nullptr;
      });
    };
    if (!before.empty() && std::ranges::all_of(before, is_whole)) return;
    List seats = seat(*to_, sides, state).list();
    for (Value& side : seats) {
      const auto same = std::ranges::find_if(
          before, [&](const Value& each) { return each.is(Value::Kind::record) && each.equals(side); });
      for (const auto& [part, value] : same != before.end() ? same->record() : Record())
        side.assign(std::array{Value(part)}, value);
    }
    slot_in(state.saved, option.variable) = Value(std::move(seats));
  }

  void add_new_options(const Record& old, const Words& sides, State& state) {
    for (const Argument& option : to_->setup) {
      const bool seats = to_->units.sides && &option == &to_->setup[*to_->units.sides] && !sides.empty();
      if (seats) seat_again(option, sides, find_in(old, option.variable), state);
      if (seats || find_in(old, option.variable) != nullptr) continue;
      if (option.required && !option.usual) {
        misfits_.push_back(phrase("the new setup option '{}' has no default", option.name));
      } else {
        Value usual = bind_arguments(*to_, {&option, 1}, {}, state).front().second;
        slot_in(state.saved, option.variable) = std::move(usual);
      }
    }
  }

  /// Cards that the pack has gained join those that are left, and those that it has lost leave play.
  void carry(const Pile& old, std::vector<Pile>& piles) {
    const auto pile = std::ranges::find(piles, old.deck, &Pile::deck);
    const Cards before(from_->table(from_->find_table(old.deck).value_or(TableId())).cards);
    if (pile == piles.end()) {
      if (old.left.each_copy() != before.each_copy()) misfits_.push_back(phrase("the deck '{}' is gone", old.deck));
      return;
    }
    const Cards now = std::exchange(*pile, old).left;
    for (const auto& [card, copies] : now.kinds()) {
      if (copies > before.copies_of(card)) pile->left.add(card, copies - before.copies_of(card));
    }
    for (const auto& [card, copies] : before.kinds()) {
      for (std::size_t lost = now.copies_of(card); lost < copies; ++lost) pile->remove(card, false);
    }
    const Table& deck = to_->table(to_->find_table(old.deck).value_or(TableId()));
    for (const Cards* cards : {&pile->left, &pile->discards}) {
      for (const Cards::Kind& kind : cards->kinds()) {
        if (!deck.row_for_card(kind.name))
          misfits_.push_back(phrase("the deck '{}' has no row for the card '{}'", deck.name, kind.name));
      }
    }
  }

  void carry_drawn_rows(const Table& table, State& state) {
    auto drawn = state.drawn.extract(drawn_key(*from_, table));
    if (drawn.empty() || drawn.mapped().kinds().empty()) return;
    const auto now = to_->find_table(table.name);
    if (!now)
      return misfits_.push_back(
          phrase("the table '{}' is gone, and rows are drawn from it. Reshuffle it first", table.name));
    state.drawn[drawn_key(*to_, to_->table(*now))] = std::move(drawn.mapped());
  }

  void carry(Roster& roster) {
    for (UnitId id = 0; id < roster.all().size(); ++id) {
      try {
        Unit unit = roster[id];
        // A group that the referee chose stays, and any other follows the new pack's kinds.
        if (unit.group == from_->units.group_of(unit)) unit.group.clear();
        if (!unit.is_lost) roster.replace(id, std::move(unit), to_->units);
      } catch (const UnplacedError& error) {
        misfits_.push_back(phrase("{}: {}", roster[id].name, error.what()));
      }
    }
  }

  void carry_pick(const EffectRule& old, const EffectRule& rule, Effect& effect) const {
    const Target& target = *rule.row->target;
    const Value* hit = find_in(effect.kept, "hit");
    if (target.test && hit == nullptr) return;
    effect.choosing = {*target.picker, target.noun, roster_->in_play(from_->units, effect.who.text(), old.units.kind),
                       false, rule.units.each.empty() ? effect.text : rule.units.each.as_written()};
    if (!target.test) return;
    effect.choosing->hit.emplace();
    for (const Value& place : hit->as_list()) effect.choosing->hit->push_back(place.number());
  }

  /// Where several rules have its name, it takes the one most like its own, and of those the one in the same place.
  void carry(Effect& effect) {
    const EffectRule& old = rule_of(effect, *from_);
    effect.who = carry(effect.who);
    effect.kept = carry(std::move(effect.kept));
    if (effect.rule >= own_effect(true)) return;
    const auto before = rules_named(*from_, old.name);
    const auto now = rules_named(*to_, old.name);
    if (now.empty())
      return misfits_.push_back(phrase("the effect '{}' is in force, and has no rule now. End it first", effect.name));
    const auto place = std::ranges::find(before, &old) - before.begin();
    const EffectRule& rule = **std::ranges::max_element(now, {}, [&](const EffectRule* const& each) {
      return std::tuple(each->former_id == old.id, each->former_id.empty(), each->row && each->id == old.id,
                        each->row.has_value() == old.row.has_value(), likeness(old, *each),
                        &each - now.data() == place);
    });
    effect.rule = static_cast<std::size_t>(
        std::ranges::find(to_->effects, &rule, [](const EffectRule& each) { return &each; }) - to_->effects.begin());
    effect.rule_id = rule.id;
    if (effect.awaits && !(rule.row && rule.row->starts))
      misfits_.push_back(
          phrase("the effect '{}' waits to start, and would now have nothing to wait for. End it first", effect.name));
    // Its row has taken the place of steps, which kept less of a pick.
    if (effect.to_pick > 0 && !effect.choosing && rule.row && rule.row->target && rule.row->target->picker)
      carry_pick(old, rule, effect);
    if (old.hidden && !rule.hidden && !effect.is_revealed)
      misfits_.push_back(phrase("the effect '{}' is hidden, and would now be shown to the players", effect.name));
    if (effect.to_pick > 0 && !rule.units.pick && !effect.choosing)
      misfits_.push_back(
          phrase("the effect '{}' has a pick open, and would now have none. Answer it first", effect.name));
    Words needed = rule.keeps;
    if (effect.to_pick > 0 || (!effect.on.empty() && rule.units.lost))
      needed.insert(needed.end(), rule.units.keeps.begin(), rule.units.keeps.end());
    for (const auto& name : needed) {
      if (find_in(effect.kept, name) == nullptr)
        misfits_.push_back(phrase("the effect '{}' now needs '{}', which was not kept when it started. End it first",
                                  effect.name, name));
    }
  }

  const Pack* from_;
  const Pack* to_;
  const Roster* roster_ = nullptr;
  Words misfits_;
};

}  // namespace

State carried_over(const State& state, const Pack& from, const Pack& to) {
  State carried = Carrier(from, to).carry(state);
  for (Belief& belief : carried.beliefs) {
    State known = Carrier(from, to).carry(as_known_to(Viewer::of_side(belief.side), state, from));
    belief = {belief.side, std::move(known.saved), std::move(known.effects)};
  }
  return carried;
}

}  // namespace murphy
