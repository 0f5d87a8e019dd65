// Turning a pack's words into events.
#include "murphy/engine/sides.hpp"
#include "verbs.hpp"

#include <algorithm>

namespace murphy {
namespace {

void put_value(Event& event, const std::string& name, const Value& value) {
  if (value.known()) slot_in(event.values, name) = value.has_name() ? Value(value.text()) : value;
}

/// A row or a unit goes by its name, and a unit by its side too if another has that name.
Value as_typed(const Value& value, const Roster& roster) {
  if (value.is(Value::Kind::record)) {
    const std::string name = name_to_give(value);
    const Value side = value.field("side");
    const auto is_namesake = [&](const Unit& unit) { return !unit.is_lost && same_name(unit.name, name); };
    return Value(side.has_name() && std::ranges::count_if(roster.all(), is_namesake) > 1
                     ? phrase("{}:{}", side.text(), name)
                     : name);
  }
  if (!value.is(Value::Kind::list)) return value;
  List items;
  for (const Value& item : value.list()) items.push_back(as_typed(item, roster));
  return Value(std::move(items));
}

}  // namespace

Event& open_event(Run& run, const verb::Say& say, const std::function<void(Event&)>& fill_text) {
  run.require_game_may_change();
  Event& event = run.narrator.open();
  event.origin = run.offset;
  if (run.at.voice.who.known()) run.at.voice.who.append_text(event.who);
  if (!say.outcome.empty()) fill(say.outcome, run, event.outcome);
  if (!say.title.empty()) fill(say.title, run, event.title);
  fill_text(event);
  if (!say.secret.empty()) fill(say.secret, run, event.secret);
  for (const auto& [name, expr] : say.values) put_value(event, name, run.value_of(expr));
  return event;
}

void add_routine_values(Run& run, Event& event) {
  Frame& frame = run.at.frames.back();
  for (const auto& [name, value] : frame.carried) put_value(event, name, value);
  frame.carried.clear();
  if (frame.routine == nullptr || frame.routine->values.empty()) return;
  frame.has_spoken = true;
  for (const auto& name : frame.routine->values) put_value(event, name, run.look_up(name));
}

void close_event(Run& run, Event& event) {
  if (!run.at.voice.audience.is_everyone()) event.confine_to(run.at.voice.audience);
  run.narrator.close(run.at.state.literals);
  for (const auto& value : event.values) run.meter.spend(0, value.second.bulk());
  run.meter.spend(1, event.who.size());
}

void emit(Run& run, Event event) {
  run.meter.spend(0, event.text.size() + event.secret.size());
  close_event(run, run.narrator.open() = std::move(event));
}

void perform(Run& run, const verb::Say& say) {
  Event& event = open_event(run, say, [&](Event& open) { fill(say.text, run, open.text); });
  event.hidden = say.text.empty() && !say.secret.empty();
  add_routine_values(run, event);
  close_event(run, event);
}

void perform(Run& run, const verb::Offer& offer) {
  run.require_game_may_change();
  Offer made{offer.action, {}, run.text_of(offer.why)};
  for (const auto& [name, expr] : offer.arguments) {
    const Value value = run.value_of(expr);
    if (value.known() && run.narrator.records_offers())
      made.arguments.emplace_back(name, as_typed(value, run.at.state.roster));
    run.meter.spend(0, value.bulk());
  }
  if (run.narrator.records_offers()) run.narrator.record(std::move(made));
}

Audience audience_named(const Run& run, const Value& side) {
  if (!side.known()) return Audience::referee();
  const Words sides = sides_of(run.at.state, run.pack);
  if (const auto name = find_side(sides, side.text())) return Audience::of_side(*name);
  if (same_name(side.text(), "everyone")) return {};
  throw UnplacedError(unknown_name("side", side.text(), sides));
}

}  // namespace murphy
