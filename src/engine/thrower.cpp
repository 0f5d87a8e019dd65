#include "murphy/engine/thrower.hpp"

#include <algorithm>

namespace murphy {
namespace {

/// With a unit's side before its name. Empty unless they all have names.
Words whole_names(const List& items) {
  Words names;
  for (const Value& item : items) {
    if (!item.has_name()) return {};
    const Value side = item.is(Value::Kind::record) ? item.field("side") : Value();
    names.push_back(side.has_name() ? phrase("{}:{}", side.text(), item.text()) : item.text());
  }
  return names;
}

/// A round of a loop over names is known by its name. Any other is known only if the loop is as long as it was.
std::string round_of(const task::Iterate& loop) {
  if (!loop.items.known()) return "";
  const bool has_items = loop.items.is(Value::Kind::list);
  const Words name = has_items ? whole_names({loop.items.at(Value(loop.next))}) : Words();
  return name.empty() ? phrase("{} of {}", loop.next, loop.next + loop.left()) : name.front();
}

}  // namespace

std::optional<Occasion> Thrower::occasion() const {
  if (names_ == nullptr || !chance_->wants_occasions()) return std::nullopt;
  Occasion here{.side = names_->voice.who.has_name() ? names_->voice.who.text() : ""};
  here.place = phrase("{} {} {}", *offset_, effect, here.side);
  if (const auto& unit = names_->voice.subject) here.place += phrase(" for {}", unit->name_in(names_->state.roster));
  if (picks_from != nullptr) here.faces = whole_names(*picks_from);
  meter_->spend(std::ssize(here.faces) / 16);
  if (!label.owners.empty()) {
    here.owners = whole_names(names_->look_up(label.owners).as_list());
    here.is_in_order = here.owners.empty();
    return here;
  }
  for (const Task& task : names_->agenda) {
    const auto* loop = std::get_if<task::Iterate>(&task);
    if (loop != nullptr && loop->next > 0) here.place.append("\n").append(round_of(*loop));
  }
  return here;
}

std::string Thrower::label_text() const {
  if (!narrator_->records_dice()) return {};
  if (label.written == nullptr || label.written->empty()) return std::string(label.plain);
  // Only names are filled in: a label is not always worked out, so it must never roll a die or fail.
  std::string text;
  label.written->expand(text, [&](const Template::Hole& hole) {
    const auto* name = hole.formula.expr.as<Expr::Name>();
    const Value value = name != nullptr ? names_->look_up(name->name) : Value();
    text += value.is(Value::Kind::number) || value.has_name() ? shortened(value.text()) : hole.formula.text;
  });
  return text;
}

Thrower::Throwers Thrower::throwers(const Roll& roll) const {
  Throwers found{.purpose = roll.label};
  if (names_ == nullptr || !chance_->asks_people()) return found;
  if (!event.empty() && !contains(roll.label, event)) found.purpose = phrase("{}, {}", event, roll.label);
  if (names_->voice.who.has_name()) found.side = names_->voice.who.text();
  found.owners.assign(label.named_owners.begin(), label.named_owners.end());
  const Value whom = label.owners.empty() ? Value() : names_->look_up(label.owners);
  for (const Value& owner : whom.as_list()) {
    if (owner.has_name()) found.owners.push_back(owner.text());
  }
  return found;
}

Roll Thrower::blank_record(const Pool& pool) const {
  return {.label = label_text(), .dice = narrator_->records_dice() ? pool.notation() : ""};
}

std::int64_t Thrower::throw_recorded(const Pool& pool, Wanted wanted, Results* results) {
  Roll roll = blank_record(pool);
  roll.each = wanted != Wanted::total;
  const auto [side, owners, purpose] = throwers(roll);
  const auto here = occasion();
  const std::int64_t total = chance_->roll(
      {pool, purpose, lists_dice ? Wanted::dice_in_order : wanted, side, owners, here ? &*here : nullptr}, &roll);
  for (const Roll::Result& result : roll.results) {
    if (results != nullptr && result.kept) results->push_back(result.value);
  }
  narrator_->record(std::move(roll));
  return total;
}

void Thrower::drop_die(std::size_t terms_ago, std::size_t die) {
  if (narrator_->records_dice()) narrator_->waiting_rolls().last(terms_ago + 1).front().drop(die);
}

std::optional<std::int64_t> Thrower::called_total(const Pool& mixed) {
  Roll roll = blank_record(mixed);
  const auto [side, owners, purpose] = throwers(roll);
  const auto here = occasion();
  const auto total = chance_->called_total(
      {mixed, purpose, lists_dice ? Wanted::dice_in_order : Wanted::total, side, owners, here ? &*here : nullptr},
      &roll);
  if (total) narrator_->record(std::move(roll));
  return total;
}

void Thrower::end_mixed(const Pool& mixed) {
  if (!lists_dice) return;
  Roll whole = blank_record(mixed);
  for (const Roll& member : narrator_->waiting_rolls().last(mixed.members->size())) whole.append(member);
  for (const Roll::Result& result : whole.results) whole.total += result.kept ? mixed.score(result.value) : 0;
  narrator_->forget_rolls(mixed.members->size());
  narrator_->record(std::move(whole));
}

Draw Thrower::draw(const Cards& cards) {
  meter_->spend(1);
  Draw draw{label_text(), {}, false};
  const auto here = occasion();
  draw.card = cards.at(chance_->draw({cards, draw.label, here ? &*here : nullptr}, draw));
  return draw;
}

}  // namespace murphy
