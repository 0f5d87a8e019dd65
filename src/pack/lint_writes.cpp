#include <algorithm>
#include <set>

#include "linters.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/functions.hpp"

namespace murphy {
namespace {

using Names = std::set<std::string>;

void add_names(const Expr& expr, Names& names) {
  expr.walk([&](const Expr& part) {
    if (const auto* name = part.as<Expr::Name>()) names.insert(name->name);
  });
}

/// Calls `visit` for each of these steps and those inside them.
void visit_within(std::span<const Step> steps, const std::function<void(const Step&)>& visit) {
  for (const Step& step : steps) {
    visit(step);
    if (step.inner() != nullptr) visit_within(*step.inner(), visit);
  }
}

const Expr* expression_written_by(const Step& step) {
  if (const auto* set = step.as<verb::Set>()) return std::get_if<Expr>(&set->source);
  const auto* add = step.as<verb::Add>();
  return add != nullptr ? std::get_if<Expr>(&add->amount) : nullptr;
}

/// True if it adds to a name, or works the name out from its old value.
bool builds_on(const Step& step, const std::string& name) {
  Names used;
  if (const Expr* written = expression_written_by(step)) add_names(*written, used);
  return step.as<verb::Add>() != nullptr || used.contains(name);
}

class WriteLinter {
 public:
  WriteLinter(const Body& body, const Pack& pack, Faults& faults)
      : pack_(&pack), faults_(&faults), read_(body.given_out.begin(), body.given_out.end()), passed_on_(read_) {
    for (const auto& entry : body.expressions) add_names(*entry.first, read_);
    known_ = Names(body.given_in.begin(), body.given_in.end());
    for (const Argument& argument : body.arguments) {
      known_.insert(argument.variable);
      if (argument.choices) note_copy(argument.variable, *argument.choices, R"(give its argument "edit": true)");
    }
    if (body.routine != nullptr) {
      for (const auto& name : body.routine->takes)
        copies_[name] = phrase(
            R"('{}' is only a copy of what the routine was given, so this change is lost. List it under "gives", and store it after the call)",
            name);
    }
    if (body.each_turn != nullptr) note_kept(*body.each_turn, body);
    for (const Step* step : body.steps) note(*step);
  }

  void look_at(const Step& step) {
    if (const Path* target = target_of(step); target != nullptr && !target->saved && target->name != "who")
      look_at_write(step, *target);
    if (const auto* repeat = step.as<verb::Repeat>()) look_at_repeat(step, *repeat);
    if (step.loop && step.loop->kind == Loop::Kind::as_long_as) look_at_while(step);
    const Expr* written = expression_written_by(step);
    const auto* constant = written != nullptr ? written->as<Expr::Constant>() : nullptr;
    if (constant != nullptr && constant->value.is(Value::Kind::record)) look_at_record(step, constant->value.record());
  }

 private:
  void warn(const Step& step, std::string message) {
    faults_->push_back({step.offset, std::move(message), Severity::warning});
  }

  [[nodiscard]] Words saved_names() const {
    Words names;
    for (const auto& saved : pack_->saved) names.push_back(saved.first);
    for (const Argument& option : pack_->setup) names.push_back(option.variable);
    return names;
  }

  /// Notes that a name holds something out of a saved value, if it does.
  void note_copy(const std::string& name, const Expr& source, std::string_view how) {
    const Expr* root = &source;
    while (!root->operands.empty() && !root->last_op()) root = &root->operands.front();
    const auto* from = root->as<Expr::Name>();
    if (from == nullptr || std::ranges::count(saved_names(), from->name) == 0) return;
    copies_[name] = phrase(
        "'{0}' is only a copy of what is in '{1}', so this change is lost. To change that, {2}", name, from->name,
        how.empty() ? phrase("write to it directly, as in {}[{}]", from->name, name) : std::string(how));
  }

  /// Notes the names that an effect has from its start, but for those that it sets afresh on every turn.
  void note_kept(const EffectRule& rule, const Body& body) {
    const bool is_start = !rule.at_turn_start.empty() && body.steps.front() == &rule.at_turn_start.front();
    kept_ = Names(rule.keeps.begin(), rule.keeps.end());
    for (const Step& step : is_start ? rule.at_turn_start : rule.at_turn_end) {
      const Path* target = target_of(step);
      if (target != nullptr && target->keys.empty() && !step.condition && !builds_on(step, target->name))
        kept_.erase(target->name);
    }
  }

  void note(const Step& step) {
    if (step.loop && step.loop->kind == Loop::Kind::each) {
      known_.insert(step.loop->name);
      note_copy(step.loop->name, step.loop->over, R"(add "edit": true beside "each")");
    }
    const Path* target = target_of(step);
    const Expr* written = expression_written_by(step);
    if (target != nullptr) known_.insert(target->name);
    if (written != nullptr && step.as<verb::Set>() != nullptr && target->keys.empty() &&
        (written->as<Expr::Index>() != nullptr || calls(*written, "first") || calls(*written, "one_of"))) {
      note_copy(target->name, *written, "");
    }
    // A copy that is stored again, or given to a routine, is not lost.
    if (written != nullptr && written->as<Expr::Name>() != nullptr) add_names(*written, passed_on_);
    for (const Expr& argument :
         step.as<verb::Call>() != nullptr ? std::span(step.as<verb::Call>()->arguments) : std::span<const Expr>()) {
      if (argument.as<Expr::Name>() != nullptr) add_names(argument, passed_on_);
    }
  }

  void look_at_write(const Step& step, const Path& target) {
    if (kept_.erase(target.name) > 0)
      return warn(
          step,
          phrase(
              R"(each turn starts with '{}' as it was when the effect began, so this change is lost. To keep it, list it under "saved")",
              target.name));
    if (!target.keys.empty() && copies_.contains(target.name) && !passed_on_.contains(target.name))
      return warn(step, copies_.at(target.name));
    if (read_.contains(target.name) || step.as<verb::Table>() != nullptr) return;
    const auto meant = nearest_name(target.name, saved_names());
    warn(step,
         phrase(
             "nothing reads '{}' after this. {}", target.name,
             meant
                 ? phrase("Did you mean '{}'?", *meant)
                 : R"(A name lasts only to the end of its action, routine or row; to keep it, list it under "saved")"));
  }

  /// Each try of a "repeat" starts afresh, so a running total never grows.
  void look_at_repeat(const Step& step, const verb::Repeat& repeat) {
    Names tested;
    add_names(repeat.until, tested);
    Names fresh;
    visit_within(repeat.body, [&](const Step& inner) {
      const Path* target = target_of(inner);
      if (target == nullptr) return;
      if (!fresh.insert(target->name).second || !builds_on(inner, target->name) || !tested.contains(target->name))
        return;
      warn(
          step,
          phrase(
              R"(each try of a "repeat" starts afresh, so '{}' does not carry from one to the next. To go on from where the last left off, use "while")",
              target->name));
    });
  }

  void look_at_while(const Step& step) {
    Names tested;
    bool may_change = throws_dice(step.loop->over);
    step.loop->over.walk([&](const Expr& part) {
      const auto* call = part.as<Expr::Call>();
      may_change = may_change || (call != nullptr && call->function->reads != Function::Reads::nothing);
    });
    add_names(step.loop->over, tested);
    visit_within({&step, 1}, [&](const Step& inner) {
      const Path* target = target_of(inner);
      const bool goes_elsewhere = inner.as<verb::Call>() != nullptr || inner.as<verb::Table>() != nullptr ||
                                  inner.as<verb::NextTurn>() != nullptr;
      may_change = may_change || goes_elsewhere || (target != nullptr && tested.contains(target->name));
    });
    if (!may_change)
      faults_->push_back(
          {step.offset, R"(nothing in this "while" changes what it tests, so once it starts it never ends)"});
  }

  void look_at_record(const Step& step, const Record& record) {
    for (const auto& [key, value] : record) {
      if (!value.is(Value::Kind::text) || !known_.contains(value.text())) continue;
      return warn(
          step,
          phrase(
              R"(an object here is stored as it is written, so "{}" is the text '{}' and not the value of that name. )"
              R"(To work out its members, "set" it with "record" in place of "to")",
              key, value.text()));
    }
  }

  const Pack* pack_;
  Faults* faults_;
  Names read_;
  Names passed_on_;
  Names known_;
  Names kept_;
  std::map<std::string, std::string> copies_;  // with what to say of a write to each
};

}  // namespace

void lint_writes(const Body& body, const Pack& pack, Faults& faults) {
  WriteLinter linter(body, pack, faults);
  for (const Step* step : body.steps) linter.look_at(*step);
}

}  // namespace murphy
