#include "kinds.hpp"

#include "murphy/base/overloaded.hpp"
#include "murphy/expr/functions.hpp"
#include "murphy/pack/reserved.hpp"

namespace murphy {
namespace {

using Kind = Value::Kind;

Kinds any_kind() {
  return Kinds().set().reset(0);
}

Kinds of_argument(const Argument& argument) {
  if (argument.type == Argument::Type::flag) return kinds({Kind::flag});
  if (argument.list || argument.repeat) return kinds({Kind::list});
  if (!argument.parts.empty()) return kinds({Kind::record});
  if (argument.type == Argument::Type::number) return kinds({Kind::number});
  return argument.choices ? any_kind() : kinds({Kind::text});
}

}  // namespace

Kinds kinds(std::initializer_list<Value::Kind> each) {
  Kinds set;
  for (const Kind kind : each) set.set(static_cast<std::size_t>(kind));
  return set.reset(0);
}

std::string describe(Kinds set) {
  Words names;
  for (std::size_t kind = 0; kind < set.size(); ++kind) {
    if (set[kind]) names.emplace_back(name_of(static_cast<Kind>(kind)));
  }
  return listed(names, "or");
}

KindFinder::KindFinder(const Pack& pack, std::span<const Body> bodies) : pack_(&pack) {
  for (const auto& [name, value] : pack.saved) saved_[name] = kinds({value.kind()});
  for (const Argument& option : pack.setup) saved_[option.variable] = of_argument(option);
  for (const Body& body : bodies) {
    Names& names = locals_[&body];
    for (const Argument& argument : body.arguments) names[argument.variable] = of_argument(argument);
    for (const auto& name : body.given_in) names[name] = any_kind();
    if (body.routine != nullptr) {
      routines_[body.routine] = &body;
      // What it takes is learnt from its calls, unless something else gives that name too.
      for (const auto& name : body.routine->takes) {
        if (std::ranges::count(body.given_in, name) == 1) names[name] = {};
      }
    }
    for (const Step* step : body.steps) {
      if (const Path* target = target_of(*step); target != nullptr && !target->saved && target->name != "who")
        names[target->name];
      if (step->loop) names[step->loop->name] = any_kind();
    }
  }
  for (bool grew = true; grew;) {
    grew = false;
    for (const Body& body : bodies) grew = learn_from(body) || grew;
  }
}

bool KindFinder::learn_from(const Body& body) {
  bool grew = false;
  const auto learn = [&](Kinds& known, Kinds more) {
    grew = grew || (known | more) != known;
    known |= more;
  };
  for (const Step* step : body.steps) {
    if (const auto* call = step->as<verb::Call>()) {
      const Routine& routine = pack_->routines[call->routine];
      for (std::size_t i = 0; i < call->arguments.size(); ++i)
        learn(locals_[routines_.at(&routine)][routine.takes[i]], of(call->arguments[i], body));
    }
    const Path* target = target_of(*step);
    if (target == nullptr || target->name == "who") continue;
    const Kinds more = written_by(*step, *target, body);
    learn((target->saved ? saved_ : locals_[&body])[target->name], more);
  }
  return grew;
}

Kinds KindFinder::written_by(const Step& step, const Path& target, const Body& body) const {
  if (step.as<verb::MoveCard>() != nullptr) return {};
  const Kinds already = of_name(target.name, body);
  // Adding to a name, or setting a part of it, makes it a new kind only if it had no value.
  if (!target.keys.empty()) return already.none() || !target.saved ? kinds({Kind::record}) : Kinds();
  if (const auto* add = step.as<verb::Add>()) {
    const auto* amount = std::get_if<Expr>(&add->amount);
    const Kinds given = amount != nullptr ? of(*amount, body) : kinds({Kind::text});
    const Kinds number = kinds({Kind::number});
    return target.saved && already.any() ? Kinds()
                                         : (given & number) | ((given & ~number).any() ? kinds({Kind::list}) : Kinds());
  }
  if (const auto* set = step.as<verb::Set>()) {
    const auto* source = std::get_if<Expr>(&set->source);
    return source != nullptr ? of(*source, body)
                             : kinds({std::holds_alternative<Template>(set->source) ? Kind::text : Kind::number});
  }
  if (step.as<verb::Deal>() != nullptr || step.as<verb::Join>() != nullptr)
    return target.saved && already.any() ? Kinds() : kinds({Kind::list});
  return kinds({step.as<verb::Ask>() != nullptr ? Kind::flag : Kind::record});
}

Kinds KindFinder::of_name(const std::string& name, const Body& body) const {
  const Names& locals = locals_.at(&body);
  if (const auto local = locals.find(name); local != locals.end()) return local->second;
  if (const auto saved = saved_.find(name); saved != saved_.end() && !is_given_locally(name)) return saved->second;
  return name == "turn" ? kinds({Kind::number}) : any_kind();
}

Kinds KindFinder::of(const Path& path, const Body& body) const {
  return path.keys.empty() ? of_name(path.name, body) : any_kind();
}

Kinds KindFinder::of(const Expr& expr, const Body& body) const {
  const auto of_call = [&](Expr::Call call) {
    switch (call.function->gives) {
      case Shape::flag: return kinds({Kind::flag});
      case Shape::number: return kinds({Kind::number});
      case Shape::text: return kinds({Kind::text});
      case Shape::list: return kinds({Kind::list});
      case Shape::an_argument: break;
      default: return any_kind();
    }
    Kinds all;
    for (const Expr& operand : std::span(expr.operands).subspan(calls(expr, "when") ? 1 : 0)) all |= of(operand, body);
    return all;
  };
  return std::visit(Overloaded{
                        [&](const Expr::Dice&) { return kinds({expr.gives_symbols() ? Kind::list : Kind::number}); },
                        [](const Expr::Constant& constant) { return kinds({constant.value.kind()}); },
                        [&](const Expr::Name& name) { return of_name(name.name, body); },
                        [](const Expr::Field&) { return any_kind(); },
                        [](const Expr::Index&) { return any_kind(); },
                        [](const Expr::ListOf&) { return kinds({Kind::list}); },
                        [](const Expr::RecordOf&) { return kinds({Kind::record}); },
                        [&](const Expr::Call& call) { return of_call(call); },
                        [&](const auto&) { return kinds({expr.is_comparison() ? Kind::flag : Kind::number}); },
                    },
                    expr.node);
}

}  // namespace murphy
