#include "xlsx_filter.hpp"

#include <algorithm>

namespace murphy {

XlsxFilter::XlsxFilter(pugi::xml_node filter, CellPlace first, CellPlace last) : first_(first), last_(last) {
  for (const pugi::xml_node column : filter) {
    if (name_of(column) != "filterColumn") continue;
    for (const pugi::xml_node test : column) {
      has_other_test_ = has_other_test_ || !is_among(name_of(test), {"", "filters", "extLst"});
      if (name_of(test) != "filters") continue;
      auto& values = kept_[first.column + column.attribute("colId").as_uint()];
      if (test.attribute("blank").as_bool()) values.emplace();
      for (const pugi::xml_node value : test) {
        if (name_of(value) == "filter") values.insert(lower(trim(value.attribute("val").value())));
      }
    }
  }
}

bool XlsxFilter::may_leave_out(std::size_t row, const Grid::Line& line) const {
  constexpr std::size_t most_lists = 50;
  const auto fails = [&](const auto& list) { return !list.second.contains(lower(line[list.first])); };
  return row > first_.row && row <= last_.row &&
         (has_other_test_ || (kept_.size() <= most_lists && std::ranges::any_of(kept_, fails)));
}

}  // namespace murphy
