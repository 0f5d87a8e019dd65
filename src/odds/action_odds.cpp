#include "murphy/odds/odds.hpp"
#include "slice.hpp"
#include "solver.hpp"

namespace murphy {

Odds exact_odds(const Pack& pack, const Play& play, const ActionQuery& query, const Progress& progress) try {
  Budget budget(progress);
  const Slice slice(pack, play, query.value, budget, Slice::For::exact_odds);
  Solver solver(slice.pack, slice.play, query.tables, query.value, budget);
  const Solver::Ends ends = solver.solve();
  // Runs that go too deep for play are no mistake here: they are listed as unresolved.
  if (const Fraction& cut = ends.cut_off.chance(); ratio(cut.numerator(), cut.denominator()) < 1e-9)
    rehearse(pack, play, query.tables);

  Odds odds;
  if (query.value) {
    std::map<ValueOutcome, Fraction> chances;
    for (const World& end : ends.worlds) chances[ValueOutcome(end.observed)] += end.share.chance();
    for (const auto& [outcome, chance] : chances) odds.lines.push_back(chance.as_line({"", "", outcome.text}));
    lay_out_as_totals(odds);
  } else {
    Share all = ends.cut_off;
    for (const World& end : ends.worlds) all.add(end.share);
    const EventOutcomes& outcomes = solver.outcomes();
    budget.spend(static_cast<double>(outcomes.size()) * 4 * printing_cost(words_in(all.chance().denominator())));
    for (const std::size_t number : outcomes.in_order(pack, play))
      odds.lines.push_back(all.chance_of(number).as_line(outcomes.line(number)));
  }
  if (const Fraction cut = ends.cut_off.chance(); !cut.is_zero())
    odds.lines.push_back(cut.as_line({"", "", std::string(Odds::unresolved)}));
  return odds;
} catch (const UnplacedError& error) {
  fail(Blame::file, "{}: {}", pack.source.name, error.what());
}

}  // namespace murphy
