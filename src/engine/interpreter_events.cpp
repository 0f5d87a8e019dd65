#include "murphy/engine/interpreter.hpp"

namespace murphy {
namespace {

template <class Item>
void move_onto(std::vector<Item>& to, std::vector<Item>& from) {
  for (Item& item : from) to.push_back(std::move(item));
  from.clear();
}

void put_value(Event& event, const std::string& name, const Value& value) {
  if (value.known()) slot_in(event.values, name) = value.has_name() ? Value(value.text()) : value;
}

}  // namespace

void Interpreter::roll_dice(const Formula& dice) try {
  uses_before_ = chance_->uses();
  steps_ = 0;
  label_ = {nullptr, dice.text};
  const Expr& expr = dice.expr;
  Evaluator evaluator(*this);
  Event& event = events_->add();
  event.title = dice.text;
  std::int64_t total = 0;
  if (expr.is_comparison()) {
    total = evaluator.number(expr.operands[0]);
    const std::int64_t against = evaluator.number(expr.operands[1]);
    event.bare = event.outcome = calculate(std::get<Op>(expr.node), total, against) != 0 ? "yes" : "no";
    event.text = phrase("{}, {} against {}", event.outcome, total, against);
  } else {
    total = evaluator.number(expr);
    append_number(event.bare, total);
    if (!options_.keep_rolls) return;
    event.text = expr.is_count() ? phrase("{} of {}", total, counted(rolls_.back().kept, "die", "dice")) : event.bare;
  }
  event.values.emplace_back("total", Value(total));
  attach_chance(event);
} catch (const Mistake& mistake) {
  fail_typed(dice.text, mistake);
}

void Interpreter::act(const verb::Say& say) {
  Event& event = open_event();
  speak(say, event, [&] { fill(say.text, *this, event.text); });
  event.hidden = say.text.empty() && !say.secret.empty();
  add_frame_values(event);
  close_event(event);
}

Event& Interpreter::open_event() {
  require_effects_allowed();
  Event& event = events_->add();
  event.origin = offset_;
  if (at_.who.known()) at_.who.append_text(event.who);
  return event;
}

void Interpreter::speak(const verb::Say& say, Event& event, const std::function<void()>& fill_text) {
  if (!say.outcome.empty()) fill(say.outcome, *this, event.outcome);
  if (options_.focus != nullptr) {
    if (say.title.holes.empty()) event.title = say.title.words;
    return;
  }
  if (!say.title.empty()) fill(say.title, *this, event.title);
  fill_text();
  if (!say.secret.empty()) fill(say.secret, *this, event.secret);
  for (const auto& [name, expr] : say.values) put_value(event, name, value_of(expr));
}

void Interpreter::add_frame_values(Event& event) {
  if (options_.focus != nullptr) return;
  Frame& frame = at_.frames.back();
  for (const auto& [name, value] : frame.carried) put_value(event, name, value);
  frame.carried.clear();
  if (frame.routine == nullptr) return;
  frame.has_spoken = true;
  for (const auto& name : frame.routine->values) put_value(event, name, look_up(name));
}

void Interpreter::attach_chance(Event& event) {
  move_onto(event.rolls, rolls_);
  move_onto(event.cards, cards_);
}

void Interpreter::close_event(Event& event) {
  attach_chance(event);
  if (!secrets_.empty()) event.secret.append(event.secret.empty() ? "" : " ").append(std::exchange(secrets_, {}));
  for (const auto& word : at_.state.typed) {
    if (contains(event.title, word) || contains(event.text, word) || contains(event.secret, word))
      event.typed.push_back(word);
  }
  for (const auto& value : event.values) spend(0, value.second.bulk());
  spend(1, event.who.size());
}

void Interpreter::emit(Event event) {
  spend(0, event.text.size() + event.secret.size());
  close_event(events_->add() = std::move(event));
}

}  // namespace murphy
