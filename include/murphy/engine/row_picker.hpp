#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "murphy/pack/columns.hpp"
#include "murphy/pack/pack.hpp"

namespace murphy {

/// How a user has asked for tables to be rolled.
struct TableOptions {
  // For every table of the run.
  Words without;
  std::optional<Overlap> overlap;
  std::optional<Gap> gap;
  // For the table that was named, and not for those that it leads to.
  std::int64_t modifier = 0;
  std::optional<Formula> dice;
  std::optional<std::string> column;
  std::optional<std::int64_t> unique;
  std::int64_t shift = 0;
  std::optional<std::string> row;  ///< a total or a name to look up, in place of rolling

  /// Only the options that are for every table.
  [[nodiscard]] TableOptions shared() const;
};

/// Throws unless each name is a tag or an outcome of some row of these packs.
void check_exclusions(const Words& without, std::span<const Pack* const> packs);

/// Every row or card is left out, or has been drawn.
[[noreturn]] void fail_nothing_left(const Table& table);

/// Says which rows a total gives, for rolling and for odds alike.
class RowPicker {
 public:
  /// A row of a table that is used as a deck.
  struct Card {
    std::string name;
    std::size_t row = 0;
    std::size_t copies = 0;
  };

  struct Landing {
    std::size_t row = 0;
    std::int64_t total = 0;  ///< with the modifier, and brought onto a row
    bool off_table = false;
  };

  /// Throws an Error if the table cannot be rolled like this: it has a fault, a gap or an overlap, or no row is left.
  RowPicker(const Pack& pack, TableId id, const TableOptions& options);

  [[nodiscard]] TableId id() const { return id_; }
  [[nodiscard]] const Table& table() const { return *table_; }
  /// For a deck, one die with a side for each card of a fresh one.
  [[nodiscard]] const Formula& dice() const;
  [[nodiscard]] std::int64_t modifier() const { return modifier_; }
  /// The one cell that a row is to give.
  [[nodiscard]] std::optional<std::size_t> column() const { return column_; }
  /// How that column, or the column of rolls, was come to.
  [[nodiscard]] const ColumnChoice& choice() const { return choice_; }
  [[nodiscard]] const Scale& scale() const { return scale_; }
  [[nodiscard]] bool excludes(std::size_t row) const { return !excluded_.empty() && excluded_[row]; }
  /// From its lowest number to its highest.
  [[nodiscard]] Range extent() const {
    return {table_->segments.front().range.low, table_->segments.back().range.high};
  }
  /// False if every total gives a row.
  [[nodiscard]] bool may_roll_again() const { return !excluded_.empty() || gap_ == Gap::reroll; }

  /// For each row, whether some throw gives it.
  [[nodiscard]] std::vector<bool> possible_rows(std::int64_t modifier) const;
  /// A name for each row, with no two alike.
  [[nodiscard]] const Words& row_names() const;
  /// In order of name. A row has a copy for each way that the dice have of giving it, in lowest terms.
  [[nodiscard]] const std::vector<Card>& cards() const;
  /// Nothing if the dice must be rolled again.
  [[nodiscard]] std::optional<Landing> land(std::int64_t total, std::int64_t modifier) const;
  /// The next row that applies as well, where overlapping rows all do.
  [[nodiscard]] std::optional<std::size_t> next_row(std::int64_t total, std::size_t after) const;

 private:
  /// Makes `table_` a copy of its own, to change.
  Table& adapt();
  /// As `land`, among the rows that are not for natural rolls.
  [[nodiscard]] std::optional<Landing> land_on_numbers(std::int64_t total, std::int64_t modifier) const;
  void choose_column_and_row(const TableOptions& options);
  void look_up(const std::string& row);
  void check_rollable(const TableOptions& options) const;
  void refuse_gaps_and_overlaps(const Ranges& totals) const;

  const Pack* pack_;
  TableId id_;
  const Table* table_;
  std::shared_ptr<Table> adapted_;
  std::optional<Formula> dice_;
  Scale scale_;
  Overlap overlap_;
  Gap gap_;
  std::int64_t modifier_;
  std::optional<std::size_t> column_;
  ColumnChoice choice_;
  std::vector<bool> excluded_;  // empty if no row is
  // These are worked out when they are first wanted.
  mutable Words row_names_;
  mutable std::vector<Card> cards_;
};

}  // namespace murphy
