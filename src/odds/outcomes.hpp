#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "murphy/engine/event.hpp"
#include "murphy/odds/odds.hpp"

/// What exact odds and estimates share: which lines there are, and their order.
namespace murphy {

/// One line for each different label among a table's rows, in the order of the rows.
struct RowOutcomes {
  explicit RowOutcomes(const RowPicker& picker);

  /// The lines that a total gives, each once: several where overlapping rows all apply.
  [[nodiscard]] std::vector<std::size_t> lines_at(const RowPicker& picker, std::int64_t total, std::size_t row) const;

  std::vector<Odds::Line> lines;
  std::vector<std::size_t> line_of_row;
};

/// One line for each thing that a value can be. A run without it comes first, then numbers in rising order, then the
/// rest.
struct ValueOutcome {
  explicit ValueOutcome(const Value& value);
  bool operator<(const ValueOutcome& other) const {
    return std::tie(rank, numbers, text) < std::tie(other.rank, other.numbers, other.text);
  }

  int rank = 0;
  std::vector<std::int64_t> numbers;  ///< the value, or those in it if it is a list
  std::string text;
};

/// Gives the odds of a value the layout and the mean that dice have, if it is always a number.
void lay_out_as_totals(Odds& odds);

/// One line for each (who, outcome), numbered as they are met.
class EventOutcomes {
 public:
  std::size_t number_of(const Event& event);
  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] const Odds::Line& line(std::size_t number) const { return lines_[number]; }

  /// The numbers, grouped by who: within each, rising if the outcomes are all numbers, and else in the pack's own
  /// order.
  [[nodiscard]] std::vector<std::size_t> in_order(const Pack& pack, const Play& play) const;

 private:
  std::vector<Odds::Line> lines_;
  std::vector<std::size_t> origins_;
  std::map<std::pair<std::string, std::string>, std::size_t> numbers_;
};

}  // namespace murphy
