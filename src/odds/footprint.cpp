#include "footprint.hpp"

#include <algorithm>

#include "murphy/base/overloaded.hpp"
#include "murphy/expr/functions.hpp"

namespace murphy {

class Footprint::Finder {
 public:
  Finder(const Pack& pack, const TableFlow& flow) : pack_(&pack), flow_(&flow) {}

  void visit(std::span<const Step> steps) {
    const PartVisitor parts{[&](const Expr& expr) { visit(expr); }, [&](const Template& text) { visit(text); }};
    for (const Step& step : steps) {
      if (!contained) return;
      visit_controls(step, parts);
      visit_operands(step, parts);
      if (step.loop) found.used_.insert(step.loop->name);
      if (step.inner() != nullptr) visit(*step.inner());
      std::visit(Overloaded{
                     [&](const verb::Set& set) { found.used_.insert({set.target.name, working_of(set.target.name)}); },
                     [&](const verb::Add& add) {
                       (add.target.keys.empty() ? found.added_to_ : found.used_).insert(add.target.name);
                     },
                     [&](const verb::Ask& ask) { found.used_.insert(ask.answer.name); },
                     [&](const verb::Call& call) { visit(pack_->routines[call.routine]); },
                     [](const verb::Block&) {},
                     [](const verb::Cases&) {},
                     [](const verb::Repeat&) {},
                     [](const verb::Say&) {},
                     [](const verb::Refuse&) {},
                     [](const verb::Forget&) {},
                     [&](const auto&) { contained = false; },
                 },
                 step.verb);
    }
  }

  Footprint found;
  bool contained = true;

 private:
  void visit(const Expr& expr) {
    expr.walk([&](const Expr& part) {
      if (const auto* name = part.as<Expr::Name>()) found.used_.insert({name->name, working_of(name->name)});
      const auto* call = part.as<Expr::Call>();
      if (call != nullptr && call->function->reads != Function::Reads::nothing &&
          call->function->reads != Function::Reads::working)
        contained = false;
    });
  }

  void visit(const Template& text) {
    for (const auto& hole : text.holes) {
      visit(hole.formula.expr);
      contained = contained && flow_->given_by(hole.formula.expr).empty();
    }
  }

  void visit(const Routine& routine) {
    const auto [entry, is_new] = finished_.emplace(&routine, false);
    contained = contained && (is_new || entry->second) && !limits::run_nesting.exceeded_by(finished_.size());
    if (!is_new) return;
    for (const auto& gift : routine.gives) found.used_.insert({gift.name, working_of(gift.name)});
    visit(routine.steps);
    entry->second = true;
  }

  const Pack* pack_;
  const TableFlow* flow_;
  std::map<const Routine*, bool> finished_;
};

std::optional<Footprint> Footprint::of(std::span<const Step> steps, const Pack& pack, const TableFlow& flow) {
  Finder finder(pack, flow);
  // An event takes a routine's values from its names, with no expression to show for it.
  for (const Routine& routine : pack.routines) finder.found.used_.insert(routine.values.begin(), routine.values.end());
  finder.visit(steps);
  return finder.contained ? std::optional(std::move(finder.found)) : std::nullopt;
}

bool Footprint::sets_aside(const std::string& name, const Value& value) const {
  return !used_.contains(name) && (value.is(Value::Kind::number) || !added_to_.contains(name));
}

Position Footprint::isolate(const Position& whole) const {
  Position part{.state = {.turn = whole.state.turn, .saved = whole.state.saved, .length = whole.state.length},
                .in_game = whole.in_game,
                .voice = whole.voice,
                .frames = {whole.frames.back()},
                .agenda = {whole.agenda.back()}};
  for (Record* names : {&part.state.saved, &part.frames.back().locals}) {
    for (auto& [name, value] : *names) {
      if (sets_aside(name, value)) value = Value(std::int64_t{0});
    }
  }
  return part;
}

void Footprint::put_back(const Record& whole, Record& isolated) const {
  for (auto& [name, value] : isolated) {
    const Value* before = find_in(whole, name);
    if (before == nullptr || !sets_aside(name, *before)) continue;
    value = before->is(Value::Kind::number) ? Value(calculate(Op::add, before->number(), value.number())) : *before;
  }
}

Position Footprint::rejoin(const Position& whole, const Position& isolated) const {
  Position next = whole;
  next.agenda.pop_back();
  next.voice.who = isolated.voice.who;
  next.state.saved = isolated.state.saved;
  next.frames.back() = isolated.frames.back();
  put_back(whole.state.saved, next.state.saved);
  put_back(whole.frames.back().locals, next.frames.back().locals);
  return next;
}

}  // namespace murphy
