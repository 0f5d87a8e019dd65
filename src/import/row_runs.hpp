#pragma once

#include <array>

#include "document.hpp"
#include "text_line.hpp"

namespace murphy {

/// Headings or lines, one after another, whose leading rolls cover a die. What stands between two is part of the first.
struct RowRun {
  struct Row {
    std::size_t piece = 0;
    TextLine line;  ///< with the one reading of its roll
  };

  std::vector<Row> rows;
  std::size_t end = 0;   ///< the first piece that is no part of it
  bool is_sure = false;  ///< it has a range, or its dice are spoken of. Otherwise these may be numbered sections
};

class RowRunFinder {
 public:
  explicit RowRunFinder(std::span<const Piece> pieces) : pieces_(pieces) {}

  /// The run that starts at that piece, if one does. `dice` are those that are named or spoken of above it. Pieces must
  /// be asked about in order.
  std::optional<RowRun> run_at(std::size_t first, const std::function<std::string()>& dice);

 private:
  [[nodiscard]] std::size_t end_of_last_line(const RowRun& run) const;

  std::span<const Piece> pieces_;
  std::array<std::size_t, 7> tried_ = {};  // for lines and for each level of heading, how far no run can start
  std::size_t failed_to_ = 0;
  std::size_t failures_ = 0;  // the tries that have started before that piece
};

}  // namespace murphy
