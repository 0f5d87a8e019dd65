#pragma once

#include <set>

#include "workbook.hpp"

namespace murphy {

/// A sheet's or a table's <autoFilter>. The file marks a row that it leaves out just as one that was hidden by hand.
class XlsxFilter {
 public:
  XlsxFilter(pugi::xml_node filter, CellPlace first, CellPlace last);

  /// False of a row that passes its lists of values. Tests of other kinds are not worked out, and may fail any row.
  [[nodiscard]] bool may_leave_out(std::size_t row, const Grid::Line& line) const;

 private:
  CellPlace first_;
  CellPlace last_;
  std::map<std::size_t, std::set<std::string>> kept_;  // by column, in lower case
  bool has_other_test_ = false;
};

}  // namespace murphy
