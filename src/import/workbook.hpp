#pragma once

#include <map>

#include "grid.hpp"
#include "murphy/base/ranges.hpp"
#include "murphy/base/text.hpp"
#include "office.hpp"

/// What the two kinds of workbook share.
namespace murphy {

struct CellPlace {
  std::size_t row = 0;  ///< these count from 0
  std::size_t column = 0;
};

struct WorkSheet {
  std::string name;
  bool hidden = false;
  std::map<std::size_t, Grid::Line> rows;               ///< only those with something in them
  std::vector<std::pair<CellPlace, CellPlace>> merges;  ///< the first and last cell of each
  std::vector<CellPlace> unworked;                      ///< formulas that were saved with no value
  Ranges hidden_rows;
  Ranges hidden_columns;
};

/// Adds so many rows or columns to some that are in order.
void add_stretch(Ranges& ranges, std::size_t first, std::size_t count);
/// For ranges that are in order and apart. A sheet may have too many to go through.
bool is_in_stretch(const Ranges& ranges, std::size_t number);

/// The sheets of a workbook. A few bytes can stand for millions of cells, so this counts them as they are put in.
class Workbook {
 public:
  WorkSheet& add_sheet(std::string name, bool hidden);
  /// On the last sheet. `formatted` is how a number is shown. Throws an UnplacedError past a limit.
  void put(CellPlace place, std::string_view text, bool shows_nothing = false, std::string_view formatted = {});
  /// Gives every cell of a merged span the text of its first, except where the span is a title.
  void fill_merges();

  std::vector<WorkSheet> sheets;

 private:
  std::size_t rows_ = 0;
  std::size_t cells_ = 0;
  std::size_t bytes_ = 0;
};

Workbook read_xlsx(Zip& zip, const std::string& main);
Workbook read_ods(Zip& zip);

// A cell's number as its writer meant it.
std::string number_text(double number);
std::string percent_text(double share);
/// A spreadsheet takes 1:2 for two minutes past one.
std::string ratio_text(std::int64_t seconds);

}  // namespace murphy
