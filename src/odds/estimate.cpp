#include <cmath>

#include "murphy/engine/dice_roller.hpp"
#include "murphy/engine/interpreter.hpp"
#include "outcomes.hpp"
#include "slice.hpp"

namespace murphy {
namespace {

/// With Wilson's score interval, which stays sensible for outcomes that are very rare or very common.
Odds::Line estimate(Odds::Line line, std::int64_t hits, std::int64_t trials) {
  constexpr double z = 1.959964;
  const auto n = static_cast<double>(trials);
  line.share = static_cast<double>(hits) / n;
  const double centre = line.share + (z * z / (2 * n));
  const double reach = z * std::sqrt((line.share * (1 - line.share) / n) + (z * z / (4 * n * n)));
  line.low = std::max(0.0, (centre - reach) / (1 + (z * z / n)));
  line.high = std::min(1.0, (centre + reach) / (1 + (z * z / n)));
  return line;
}

/// Counts the trials in which each line came up, once a trial however often it did.
class HitCounter {
 public:
  void hit(std::size_t line, std::int64_t trial) {
    if (line >= counts_.size()) counts_.resize(line + 1);
    if (std::exchange(counts_[line].last_trial, trial) != trial) ++counts_[line].hits;
  }

  [[nodiscard]] std::int64_t hits(std::size_t line) const { return line < counts_.size() ? counts_[line].hits : 0; }

 private:
  struct Count {
    std::int64_t hits = 0;
    std::int64_t last_trial = -1;
  };
  std::vector<Count> counts_;
};

/// What every trial shares: one generator, and the events of the trial that is under way.
class Sampler {
 public:
  explicit Sampler(const Trials& trials) : chance(Generator(trials.seed)), trials_(&trials) {}

  /// Calls `play` with the number of each trial.
  template <class PlayOnce>
  void run(PlayOnce play) {
    constexpr std::int64_t report_every = 4096;
    for (std::int64_t trial = 0; trial < trials_->count; ++trial) {
      events.clear();
      play(trial);
      if (trials_->progress && trial % report_every == 0)
        trials_->progress(static_cast<double>(trial) / static_cast<double>(trials_->count));
    }
  }

  SeededChance chance;
  Events events;

 private:
  const Trials* trials_;
};

void limit_outcomes(std::size_t count) {
  if (limits::estimated_outcomes.exceeded_by(count)) fail(Blame::command, "{}", describe(limits::estimated_outcomes));
}

Odds estimate_symbols(const Formula& dice, const Trials& trials) {
  std::map<std::string, std::int64_t> hits;
  Sampler sampler(trials);
  DiceRoller roller(sampler.chance, sampler.events, Detail::words);
  sampler.run([&](std::int64_t /*trial*/) {
    roller.roll(dice);
    ++hits[sampler.events.last().bare];
    limit_outcomes(hits.size());
  });
  Odds odds{.trials = trials.count};
  for (const auto& [tally, count] : hits) odds.lines.push_back(estimate({"", "", tally}, count, trials.count));
  return odds;
}

Odds estimate_value(const Pack& pack, const Play& play, const ActionQuery& query, const Trials& trials) {
  std::map<ValueOutcome, std::int64_t> hits;
  Sampler sampler(trials);
  Interpreter interpreter(pack, sampler.chance, sampler.events, query.tables, Detail::outcomes);
  sampler.run([&](std::int64_t /*trial*/) {
    interpreter.play(play);
    Value last;
    for (const Event& event : sampler.events.all()) {
      if (const Value* value = find_in(event.values, query.value.value_or(""))) last = *value;
    }
    ++hits[ValueOutcome(last)];
    limit_outcomes(hits.size());
  });
  Odds odds{.trials = trials.count};
  for (const auto& [outcome, count] : hits) odds.lines.push_back(estimate({"", "", outcome.text}, count, trials.count));
  lay_out_as_totals(odds);
  return odds;
}

Odds estimate_outcomes(const Pack& pack, const Play& play, const ActionQuery& query, const Trials& trials) {
  EventOutcomes outcomes;
  HitCounter tally;
  Sampler sampler(trials);
  Interpreter interpreter(pack, sampler.chance, sampler.events, query.tables, Detail::outcomes);
  sampler.run([&](std::int64_t trial) {
    interpreter.play(play);
    for (const Event& event : sampler.events.all()) {
      if (!event.outcome.empty()) tally.hit(outcomes.number_of(event), trial);
    }
    limit_outcomes(outcomes.size());
  });
  Odds odds{.trials = trials.count};
  for (const std::size_t line : outcomes.in_order(pack, play))
    odds.lines.push_back(estimate(outcomes.line(line), tally.hits(line), trials.count));
  return odds;
}

}  // namespace

Odds estimated_odds(const Formula& dice, const Trials& trials) {
  if (dice.expr.gives_symbols()) return estimate_symbols(dice, trials);
  const bool compares = dice.expr.is_comparison();
  std::map<std::int64_t, std::int64_t> hits;
  Sampler sampler(trials);
  DiceRoller roller(sampler.chance, sampler.events, Detail::words);
  sampler.run([&](std::int64_t /*trial*/) {
    roller.roll(dice);
    const std::string& result = sampler.events.last().bare;
    ++hits[parse_number(result).value_or(result == "yes" ? 0 : 1)];
    limit_outcomes(hits.size());
  });
  Odds odds{{}, !compares, compares ? std::nullopt : std::optional(0.0), trials.count};
  for (const auto& [total, count] : hits) {
    const std::string answer = total == 0 ? "yes" : "no";
    odds.lines.push_back(estimate({"", "", compares ? answer : std::to_string(total)}, count, trials.count));
    if (odds.mean) *odds.mean += static_cast<double>(total) * odds.lines.back().share;
  }
  return odds;
}

Odds estimated_odds(const Pack& pack, const RowPicker& picker, std::int64_t different_rows, const Trials& trials) {
  const RowOutcomes outcomes(picker);
  HitCounter tally;
  Sampler sampler(trials);
  Interpreter interpreter(pack, sampler.chance, sampler.events, {}, Detail::words);
  const State state = blank_state(pack);
  sampler.run([&](std::int64_t trial) {
    interpreter.reset(state, false);
    interpreter.find_rows(picker, different_rows, [&](const Visit& visit) {
      const std::int64_t total = picker.table().is_deck ? 0 : visit.found_by.number();
      for (const std::size_t line : outcomes.lines_at(picker, total, visit.row)) tally.hit(line, trial);
    });
  });
  Odds odds{.trials = trials.count};
  for (std::size_t line = 0; line < outcomes.lines.size(); ++line) {
    if (tally.hits(line) > 0) odds.lines.push_back(estimate(outcomes.lines[line], tally.hits(line), trials.count));
  }
  return odds;
}

Odds estimated_odds(const Pack& pack, const Play& play, const ActionQuery& query, const Trials& trials) {
  const auto sample = query.value ? estimate_value : estimate_outcomes;
  std::optional<Slice> slice;
  try {
    Budget budget;
    slice.emplace(pack, play, query.value, budget, Slice::For::trials);
  } catch (const Error&) {
    return sample(pack, play, query, trials);  // it is too large to be cut down
  }
  rehearse(pack, play, query.tables);
  return sample(slice->pack, slice->play, query, trials);
}

}  // namespace murphy
