#include "bodies.hpp"

namespace murphy {
namespace {

PartVisitor into(Body& body, std::size_t offset) {
  const auto expression = [&body, offset](const Expr& expr) { body.expressions.emplace_back(&expr, offset); };
  return {expression, [expression](const Template& text) {
            for (const auto& hole : text.holes) expression(hole.formula.expr);
          }};
}

void add_steps(Body& body, const Steps& steps, const Pack& pack);

void add_row(Body& body, const Row& row, const Pack& pack) {
  for (const auto& field : row.fields) body.given_in.push_back(field.first);
  add_steps(body, row.before, pack);
  const PartVisitor parts = into(body, row.offset);
  visit_parts(row.say, parts);
  for (const Template& cell : row.cells) parts.text(cell);
  add_steps(body, row.after, pack);
}

void add_steps(Body& body, const Steps& steps, const Pack& pack) {
  for (const Step& step : steps) {
    body.steps.push_back(&step);
    const PartVisitor parts = into(body, step.offset);
    visit_controls(step, parts);
    visit_operands(step, parts);
    parts.text(step.label);
    if (!step.dice_for.empty()) body.given_out.push_back(step.dice_for);
    if (step.inner() != nullptr) add_steps(body, *step.inner(), pack);
    if (const auto* call = step.as<verb::Call>()) {
      for (const auto& gift : pack.routines[call->routine].gives) body.given_in.push_back(gift.name);
    } else if (const auto* start = step.as<verb::Start>()) {
      const EffectRule& rule = pack.effects[start->effect];
      rule.visit_parts(parts);
      for (const Words* kept : {&rule.keeps, &rule.units.keeps})
        body.given_out.insert(body.given_out.end(), kept->begin(), kept->end());
    }
    const auto* roll = step.as<verb::Table>();
    const auto table = roll != nullptr ? roll->table.named_table() : std::nullopt;
    if (!table || !pack.table(*table).is_inline) continue;
    for (const Row& row : pack.table(*table).rows) add_row(body, row, pack);
  }
}

}  // namespace

std::vector<Body> bodies_of(const Pack& pack) {
  std::vector<Body> bodies;
  const auto add = [&](const Steps& steps) -> Body& {
    add_steps(bodies.emplace_back(), steps, pack);
    return bodies.back();
  };
  add(pack.start);
  add(pack.status);
  for (const Action& action : pack.actions) add(action.steps).arguments = action.arguments;
  for (const Routine& routine : pack.routines) {
    Body& body = add(routine.steps);
    body.routine = &routine;
    body.given_in.insert(body.given_in.end(), routine.takes.begin(), routine.takes.end());
    body.given_out.insert(body.given_out.end(), routine.values.begin(), routine.values.end());
    for (const auto& gift : routine.gives) body.given_out.push_back(gift.name);
  }
  for (const EffectRule& rule : pack.effects) {
    for (const Steps* steps : rule.handlers()) {
      Body& body = add(*steps);
      if (steps == &rule.at_turn_start || steps == &rule.at_turn_end) body.each_turn = &rule;
      for (const Words& given : {rule.keeps, rule.units.keeps, Words{"picked", "unit"}})
        body.given_in.insert(body.given_in.end(), given.begin(), given.end());
      // What follows a pick is worked out in the same names.
      if (steps == &rule.units.picked) rule.visit_parts(into(body, rule.offset));
      for (const Action& happening : pack.happenings) {
        for (const Argument& argument : happening.arguments) body.given_in.push_back(argument.variable);
      }
    }
  }
  for (const Table& table : pack.named_tables()) {
    for (const Row& row : table.rows) {
      Body body;
      add_row(body, row, pack);
      if (!body.steps.empty() || !body.expressions.empty()) bodies.push_back(std::move(body));
    }
  }
  return bodies;
}

const Path* target_of(const Step& step) {
  if (const auto* set = step.as<verb::Set>()) return &set->target;
  if (const auto* add = step.as<verb::Add>()) return &add->target;
  if (const auto* ask = step.as<verb::Ask>()) return &ask->answer;
  if (const auto* deal = step.as<verb::Deal>()) return &deal->hand;
  if (const auto* roll = step.as<verb::Table>(); roll != nullptr && roll->result) return &*roll->result;
  if (const auto* join = step.as<verb::Join>(); join != nullptr && join->list) return &*join->list;
  const auto* move = step.as<verb::MoveCard>();
  return move != nullptr && move->holder ? &*move->holder : nullptr;
}

}  // namespace murphy
