#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "murphy/engine/interpreter.hpp"
#include "murphy/engine/row_picker.hpp"
#include "murphy/engine/state.hpp"

namespace murphy {

/// The chances of everything that can come of a roll, exact or estimated.
struct Odds {
  struct Line {
    std::string who;
    std::string title;
    std::string outcome;
    std::string chance;  ///< "1/6" in lowest terms; empty in an estimate
    double share = 0;    ///< from 0 to 1
    double low = 0;      ///< the 95% interval of an estimate
    double high = 0;
  };

  static constexpr std::string_view unresolved = "unresolved";
  static constexpr std::string_view no_value = "none";

  std::vector<Line> lines;
  bool totals = false;         ///< the outcomes are numbers, in rising order, and each run has at most one
  std::optional<double> mean;  ///< there if each run has exactly one
  std::int64_t trials = 0;     ///< 0 if exact
};

/// What is asked about an action.
struct ActionQuery {
  TableOptions tables;
  /// The one of the events' values whose chances are wanted: the last that a run gives. Without it, the outcomes' are.
  std::optional<std::string> value;
};

/// Told now and then what part of the most that it may take some work has taken, from 0 to 1.
using Progress = std::function<void(double)>;

// Past their budget these throw an Error whose remedy is to estimate.
Odds exact_odds(const Formula& dice, const Progress& progress = {});
Odds exact_odds(const RowPicker& picker, std::int64_t different_rows, const Progress& progress = {});
Odds exact_odds(const Pack& pack, const Play& play, const ActionQuery& query, const Progress& progress = {});

struct Trials {
  std::int64_t count = 0;
  std::uint64_t seed = 0;
  Progress progress;
};

Odds estimated_odds(const Formula& dice, const Trials& trials);
Odds estimated_odds(const Pack& pack, const RowPicker& picker, std::int64_t different_rows, const Trials& trials);
Odds estimated_odds(const Pack& pack, const Play& play, const ActionQuery& query, const Trials& trials);

}  // namespace murphy
