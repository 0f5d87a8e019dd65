// The verbs that give names their values.
#include <algorithm>
#include <utility>

#include "murphy/base/overloaded.hpp"
#include "murphy/expr/functions.hpp"
#include "verbs.hpp"

namespace murphy {
namespace {

List keys_of(Run& run, const Path& path) {
  List keys;
  keys.reserve(path.keys.size());
  for (const Expr& key : path.keys) keys.push_back(run.value_of(key));
  return keys;
}

/// The value of the name with which a path starts.
Value& root_of(Run& run, const Path& path) {
  if (path.saved) run.require_game_may_change();
  if (same_bytes(path.name, "who")) return run.at.voice.who;
  Value& slot = slot_in(path.saved ? run.at.state.saved : run.locals(), path.name);
  // Setting a part of a value copies the rest.
  if (!path.keys.empty()) run.meter.spend(static_cast<std::int64_t>(slot.bulk() / 1024));
  return slot;
}

void set_sum(Run& run, const Path& target, const verb::Set::Sum& sum) {
  const std::string purpose = run.thrower.label_text();
  std::int64_t total = 0;
  std::string working;
  int terms = 0;
  for (const auto& term : sum) {
    run.thrower.label = {nullptr, purpose};
    const Value amount = run.value_of(term.amount);
    if (!amount.known()) continue;
    total = calculate(Op::add, total, amount.number());
    std::string written = std::to_string(amount.number());
    if (terms++ > 0) written.replace(0, amount.number() < 0 ? 1 : 0, amount.number() < 0 ? " - " : " + ");
    working += term.reason.empty() ? written : phrase("{} ({})", written, run.text_of(term.reason));
  }
  run.thrower.label = {};
  store(run, target, Value(total));
  if (terms != 1) working += phrase("{}{}", terms > 1 ? " = " : "", total);
  slot_in(run.locals(), working_of(target.name)) = Value(std::move(working));
}

Value with_only(const Words& fields, const Value& value) {
  Record kept = value.record();
  std::erase_if(kept, [&](const auto& field) { return std::ranges::count(fields, field.first) == 0; });
  return Value(std::move(kept));
}

}  // namespace

void store(Run& run, const Path& path, Value value) {
  if (path.keys.empty()) return static_cast<void>(root_of(run, path) = std::move(value));
  const List keys = keys_of(run, path);
  root_of(run, path).assign(keys, std::move(value));
}

void perform(Run& run, const verb::Set& set) {
  std::visit(Overloaded{
                 [&](const Expr& expr) { store(run, set.target, run.value_of(expr)); },
                 [&](const Template& text) { store(run, set.target, Value(run.text_of(text))); },
                 [&](const verb::Set::Sum& sum) { set_sum(run, set.target, sum); },
             },
             set.source);
}

void perform(Run& run, const verb::Add& add) {
  const auto* text = std::get_if<Template>(&add.amount);
  add_to(run, add.target, text != nullptr ? Value(run.text_of(*text)) : run.value_of(std::get<Expr>(add.amount)));
}

void add_to(Run& run, const Path& path, Value amount) {
  const List keys = keys_of(run, path);
  Value& root = root_of(run, path);
  // A list that is added to where it lies is not copied, so building one takes no longer than its length.
  Value sum = keys.empty() ? std::exchange(root, Value()) : root;
  for (const Value& key : keys) sum = sum.at(key);
  if (!sum.known()) sum = amount.is(Value::Kind::number) ? Value(std::int64_t{0}) : Value(List());
  if (sum.is(Value::Kind::list)) {
    sum.push_back(std::move(amount));
  } else {
    sum = Value(calculate(Op::add, sum.number(), amount.number()));
  }
  root.assign(keys, std::move(sum));
}

void perform(Run& run, const verb::Ask& ask) {
  run.require_game_may_change();
  const std::string question = run.text_of(ask.question);
  store(run, ask.answer, Value(run.thrower.chance().decide(question, run.value_of(ask.usual).truthy())));
}

void perform(Run& run, const verb::Forget& forget) {
  Record kept;
  for (const auto& [name, fields] : forget.all_but) {
    const Value* value = find_in(run.locals(), name);
    if (value == nullptr) continue;
    kept.emplace_back(name, fields && value->is(Value::Kind::record) ? with_only(*fields, *value) : *value);
  }
  run.locals() = std::move(kept);
}

}  // namespace murphy
