#include <algorithm>

#include "linters.hpp"
#include "murphy/expr/functions.hpp"

namespace murphy {
namespace {

class KindLinter {
 public:
  KindLinter(const Body& body, const KindFinder& finder, Faults& faults)
      : body_(&body), finder_(&finder), faults_(&faults) {}

  void look_at(const Expr& whole, std::size_t offset) {
    offset_ = offset;
    whole.walk([&](const Expr& expr) { look_at_operands(expr); });
  }

  void look_at(const Step& step) {
    offset_ = step.offset;
    if (step.loop && step.loop->kind == Loop::Kind::times) need(step.loop->over, Shape::number, R"("times")");
    if (step.loop && step.loop->kind == Loop::Kind::each) need(step.loop->over, Shape::list, R"("each")");
    if (const auto* roll = step.as<verb::Table>()) {
      need(roll->table, Shape::deck, "a table step");
      if (roll->modifier) need(*roll->modifier, Shape::number, R"("mod")");
      if (roll->shift) need(*roll->shift, Shape::number, R"("shift")");
    } else if (const auto* move = step.as<verb::MoveCard>()) {
      need(move->deck, move->holder ? Shape::list : Shape::deck, move->holder ? R"("remove")" : "moving a card");
    } else if (const auto* set = step.as<verb::Set>();
               set != nullptr && std::holds_alternative<verb::Set::Sum>(set->source)) {
      for (const auto& term : std::get<verb::Set::Sum>(set->source)) need(term.amount, Shape::number, "a sum");
    } else if (const auto* add = step.as<verb::Add>()) {
      const auto* amount = std::get_if<Expr>(&add->amount);
      look_at_addition(add->target, amount != nullptr ? finder_->of(*amount, *body_) : kinds({Kind::text}), amount);
    } else if (const auto* deal = step.as<verb::Deal>()) {
      look_at_addition(deal->hand, kinds({Kind::text}), nullptr);
    }
  }

 private:
  using Kind = Value::Kind;

  static Kinds kinds_for(Shape shape) {
    switch (shape) {
      case Shape::number: return kinds({Kind::number});
      case Shape::list:
      case Shape::set: return kinds({Kind::list, Kind::record, Kind::table});
      case Shape::record: return kinds({Kind::record});
      case Shape::deck: return kinds({Kind::table});
      default: return Kinds().set();
    }
  }

  static std::string name_for(const Expr& expr) {
    if (const auto* name = expr.as<Expr::Name>()) return phrase("'{}'", name->name);
    return expr.fixed_pool() != nullptr ? expr.fixed_pool()->notation() : "this";
  }

  [[nodiscard]] std::string advice_for(const Expr& expr, Shape wanted, Kinds found) const {
    const auto* name = expr.as<Expr::Name>();
    const auto argument = std::ranges::find(body_->arguments, name != nullptr ? name->name : "", &Argument::variable);
    if (wanted == Shape::number && argument != body_->arguments.end() && found == kinds({Kind::text})) {
      return argument->type == Argument::Type::dice ? phrase(". To roll it, write roll({})", name->name)
                                                    : R"(. Give that argument "type": "number")";
    }
    if (wanted == Shape::number && found == kinds({Kind::list})) return ". Use size(), sum() or count() on it";
    if (wanted == Shape::number && found == kinds({Kind::flag})) return ". For 1 or 0, write when(it, 1, 0)";
    if (wanted == Shape::number && found == kinds({Kind::record})) return ". Name one of its fields, as in row.roll";
    if (wanted == Shape::deck) return ". A table is written with @, as in @weather";
    if (found != kinds({Kind::number})) return "";
    return ". Dice give their total: for each die, write faces(3d6). For a list of one, write [x]; and to count from "
           "1, numbers(1, x)";
  }

  void need(const Expr& expr, Shape wanted, std::string_view by) {
    const Kinds found = finder_->of(expr, *body_);
    if (found.none() || (found & kinds_for(wanted)).any()) return;
    const std::string what = wanted == Shape::list || wanted == Shape::set ? "a list" : describe(kinds_for(wanted));
    faults_->push_back({offset_, phrase("{} needs {}, but {} is {}{}", by, what, name_for(expr), describe(found),
                                        advice_for(expr, wanted, found))});
  }

  void look_at_addition(const Path& target, Kinds amount, const Expr* written) {
    const Kinds holder = finder_->of(target, *body_);
    if (holder.any() && (holder & kinds({Kind::number, Kind::list})).none()) {
      faults_->push_back(
          {offset_, phrase("only a number or a list can be added to, and '{}' is {}", target.name, describe(holder))});
    } else if (holder == kinds({Kind::number}) && written != nullptr) {
      need(*written, Shape::number, phrase("adding to '{}'", target.name));
    } else if (holder == kinds({Kind::number}) && amount == kinds({Kind::text})) {
      faults_->push_back({offset_, phrase("text cannot be added to '{}', which is a number. For a list, start it as []",
                                          target.name)});
    }
  }

  void look_at_equality(const Expr& expr) {
    // A record equals the text of its name.
    const auto widened = [](Kinds set) {
      return (set & kinds({Kind::record})).any() ? set | kinds({Kind::text}) : set;
    };
    const Kinds left = finder_->of(expr.operands[0], *body_);
    const Kinds right = finder_->of(expr.operands[1], *body_);
    if (left.none() || right.none() || (widened(left) & widened(right)).any()) return;
    const bool has_list = ((left | right) & kinds({Kind::list})).any();
    faults_->push_back({offset_,
                        phrase("{} is never equal to {}{}", describe(left), describe(right),
                               has_list ? ". To look in a list, write has(list, x)" : ""),
                        Severity::warning});
  }

  void look_at_divisors(const Expr& expr) {
    const auto* chain = expr.as<Expr::Chain>();
    for (std::size_t i = 1; i < expr.operands.size(); ++i) {
      const auto* number = expr.operands[i].as<Expr::Number>();
      const bool divides = chain != nullptr ? is_division(chain->links[i - 1].op) : calls(expr, "mod");
      if (divides && number != nullptr && number->value == 0) faults_->push_back({offset_, "this divides by zero"});
    }
  }

  void look_at_operands(const Expr& expr) {
    look_at_divisors(expr);
    const auto op = expr.last_op();
    if (op == Op::equal || op == Op::unequal) return look_at_equality(expr);
    if ((op && *op < Op::both) || expr.as<Expr::Dice>() != nullptr) {
      for (const Expr& operand : expr.operands)
        need(operand, Shape::number, op ? (gives_flag(*op) ? "a comparison" : "arithmetic") : "a term of dice");
    } else if (const auto* call = expr.as<Expr::Call>()) {
      for (std::size_t i = 0; i < std::min(expr.operands.size(), call->function->takes.size()); ++i) {
        need(expr.operands[i], call->function->takes.at(i), phrase("{}()", call->function->name));
      }
      if (calls(expr, "faces") && expr.operands[0].as<Expr::Dice>() == nullptr)
        faults_->push_back({offset_, "faces takes one term of dice, as in faces(3d6) or faces((n)d6)"});
    } else if (expr.as<Expr::Pattern>() != nullptr && expr.operands[0].as<Expr::Dice>() == nullptr) {
      need(expr.operands[0], Shape::list, "matching()");
    } else if (expr.as<Expr::Index>() != nullptr) {
      need(expr.operands[0], Shape::list, "looking up an item");
    } else if (const auto* field = expr.as<Expr::Field>();
               field != nullptr && finder_->of(expr.operands[0], *body_) != kinds({Kind::text})) {
      need(expr.operands[0], Shape::record, phrase("the field '{}'", field->name));
    }
  }

  const Body* body_;
  const KindFinder* finder_;
  Faults* faults_;
  std::size_t offset_ = 0;
};

}  // namespace

void lint_kinds(const Body& body, const KindFinder& finder, Faults& faults) {
  KindLinter linter(body, finder, faults);
  for (const auto& [expr, offset] : body.expressions) linter.look_at(*expr, offset);
  for (const Step* step : body.steps) linter.look_at(*step);
}

}  // namespace murphy
