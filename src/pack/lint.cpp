#include "murphy/pack/lint.hpp"

#include "linters.hpp"
#include "murphy/expr/doubts.hpp"
#include "murphy/expr/functions.hpp"

namespace murphy {
namespace {

/// `status` only reads the game, so it has no luck to draw on.
void lint_status(const Steps& steps, Faults& faults) {
  for (const Step& step : steps) {
    const auto* roll = step.as<verb::Table>();
    bool rolls = (roll != nullptr && !roll->row) || step.as<verb::Deal>() != nullptr;
    const auto look = [&](const Expr& expr) { rolls = rolls || throws_dice(expr); };
    const PartVisitor parts{look, [&](const Template& text) {
                              for (const auto& hole : text.holes)
                                rolls = rolls || throws_dice(hole.formula.expr) || hole.formula.expr.named_table();
                            }};
    visit_controls(step, parts);
    visit_operands(step, parts);
    if (rolls)
      faults.push_back(
          {step.offset, R"("status" cannot roll or draw. Do that in an action, and keep the result in a saved value)"});
    if (step.inner() != nullptr) lint_status(*step.inner(), faults);
  }
}

}  // namespace

Faults lint(const Pack& pack) {
  Faults faults;
  const std::vector<Body> bodies = bodies_of(pack);
  const KindFinder finder(pack, bodies);
  for (const Body& body : bodies) {
    lint_kinds(body, finder, faults);
    lint_tables(body, pack, faults);
    lint_writes(body, pack, faults);
    for (const auto& [expr, offset] : body.expressions) {
      for (auto& doubt : doubts_about(*expr)) faults.push_back({offset, std::move(doubt.message), Severity::warning});
    }
  }
  for (const Table& table : pack.tables) {
    for (auto& doubt : table.dice ? doubts_about(table.dice->expr, table.dice->text) : std::vector<Doubt>())
      faults.push_back({table.offset, std::move(doubt.message), Severity::warning});
  }
  lint_assumptions(bodies, pack, faults);
  lint_status(pack.status, faults);
  return faults;
}

}  // namespace murphy
