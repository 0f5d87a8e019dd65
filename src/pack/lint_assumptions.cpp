#include <algorithm>
#include <set>

#include "linters.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/functions.hpp"

namespace murphy {
namespace {

std::string name_in(const Expr& expr) {
  return expr.as<Expr::Name>() != nullptr ? expr.as<Expr::Name>()->name : "";
}

bool seems_to_have_a_hole(std::string_view text) {
  const std::size_t open = text.find('{');
  return open != std::string_view::npos && text.find('}', open) != std::string_view::npos;
}

bool reads_out(const Step& step, const std::string& name) {
  bool found = step.who && name_in(*step.who) == name;
  visit_operands(step, {[](const Expr&) {},
                        [&](const Template& text) {
                          for (const auto& hole : text.holes) found = found || name_in(hole.formula.expr) == name;
                        }});
  return found || (step.inner() != nullptr &&
                   std::ranges::any_of(*step.inner(), [&](const Step& inner) { return reads_out(inner, name); }));
}

class AssumptionLinter {
 public:
  AssumptionLinter(std::span<const Body> bodies, const Pack& pack, Faults& faults) : pack_(&pack), faults_(&faults) {
    for (const EffectRule& rule : pack.effects) {
      effects_.push_back(rule.name);
      effects_.insert(effects_.end(), rule.groups.begin(), rule.groups.end());
      if (!seems_to_have_a_hole(rule.name)) continue;
      warn(rule.offset,
           R"(an effect's name is not filled in. To have one for each target, start it and end it with "who")");
    }
    for (const Body& body : bodies) {
      for (const Step* step : body.steps) {
        const auto* deal = step->as<verb::Deal>();
        if (deal != nullptr && deal->hand.keys.empty()) hands_.insert(deal->hand.name);
      }
      for (const auto& entry : body.expressions) entry.first->walk([&](const Expr& part) { note_numbers(part); });
    }
  }

  void look_at(const Body& body) {
    cards_.clear();
    for (const Step* step : body.steps) {
      if (step->loop && step->loop->kind == Loop::Kind::each) look_at_loop(*step);
      visit_operands(*step,
                     {[&](const Expr& operand) { look_at_stored(operand, step->offset); }, [](const Template&) {}});
    }
    for (const auto& entry : body.expressions)
      entry.first->walk([&](const Expr& part) { look_at(part, entry.second); });
  }

 private:
  void warn(std::size_t offset, std::string message) {
    faults_->push_back({offset, std::move(message), Severity::warning});
  }

  void note_numbers(const Expr& expr) {
    const auto op = expr.last_op();
    if (!op || *op >= Op::both || op == Op::equal || op == Op::unequal) return;
    for (const Expr& operand : expr.operands) {
      if (const auto* field = operand.as<Expr::Field>()) number_fields_.insert(field->name);
    }
  }

  void look_at_stored(const Expr& expr, std::size_t offset) {
    const auto* constant = expr.as<Expr::Constant>();
    if (constant == nullptr || !constant->value.is(Value::Kind::record)) return;
    for (const auto& [key, value] : constant->value.record()) {
      if (!value.is(Value::Kind::text) || !number_fields_.contains(key) || std::ranges::none_of(value.text(), is_digit))
        continue;
      warn(offset, phrase(R"("{}" is used as a number, but here it is stored as the text '{}'. )"
                          R"(To work it out, "set" the object with "record" in place of "to")",
                          key, shortened(value.text())));
    }
  }

  void look_at_loop(const Step& step) {
    const std::string over = name_in(step.loop->over);
    if (hands_.contains(over)) cards_.insert(step.loop->name);
    const Value* saved = find_in(pack_->saved, over);
    if (saved == nullptr || !saved->is(Value::Kind::record) || !reads_out(step, step.loop->name)) return;
    const auto is_nameless = [](const auto& entry) {
      return entry.second.is(Value::Kind::record) && !entry.second.has_name();
    };
    if (std::ranges::none_of(saved->record(), is_nameless)) return;
    faults_->push_back(
        {step.offset,
         phrase(
             R"(an entry of '{}' has no "name" to read out. Give it one, or add "edit": true for '{}' to read as its key)",
             over, step.loop->name)});
  }

  void look_at(const Expr& expr, std::size_t offset) {
    if (const auto text = expr.constant_text(); text && seems_to_have_a_hole(*text))
      warn(offset, R"(braces in 'quotes' are not filled in. To build a text, "set" a name with "text")");
    const auto* position = expr.as<Expr::Index>() != nullptr ? expr.operands[1].as<Expr::Number>() : nullptr;
    if (position != nullptr && position->value == 0 && may_be_list(expr.operands[0]))
      warn(offset, "a list has no item 0: its first is [1]");
    const auto effect = calls(expr, "active") ? expr.operands[0].constant_text() : std::nullopt;
    if (effect && std::ranges::none_of(effects_, [&](const auto& name) { return same_name(name, *effect); }))
      warn(offset, unknown_name("effect or group", *effect, effects_));
    const bool searches = calls(expr, "having") || calls(expr, "first");
    if ((searches && hands_.contains(name_in(expr.operands[0]))) ||
        (expr.as<Expr::Field>() != nullptr && cards_.contains(name_in(expr.operands[0])))) {
      warn(offset, R"("onto" keeps only a card's name. For a field of its row, write @deck[card].field)");
    }
  }

  /// A table may have a row 0, and a record a key such as "0-2".
  [[nodiscard]] bool may_be_list(const Expr& expr) const {
    const Value* saved = find_in(pack_->saved, name_in(expr));
    return saved != nullptr ? saved->is(Value::Kind::list)
                            : expr.as<Expr::Name>() != nullptr || expr.as<Expr::Call>() != nullptr;
  }

  const Pack* pack_;
  Faults* faults_;
  Words effects_;
  std::set<std::string> number_fields_;  // those that are in a sum or a comparison anywhere
  std::set<std::string> hands_;          // the lists that cards are drawn onto
  std::set<std::string> cards_;          // the names that go through those, in the body at hand
};

}  // namespace

void lint_assumptions(std::span<const Body> bodies, const Pack& pack, Faults& faults) {
  AssumptionLinter linter(bodies, pack, faults);
  for (const Body& body : bodies) linter.look_at(body);
}

}  // namespace murphy
