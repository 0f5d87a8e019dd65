// OpenDocument spreadsheets, as ODF 1.3 part 3 describes them.
#include <algorithm>
#include <set>

#include "cells.hpp"
#include "murphy/base/error.hpp"
#include "workbook.hpp"

namespace murphy {
namespace {

std::size_t count_in(pugi::xml_node node, std::string_view name) {
  return std::max(attribute_of(node, name).as_uint(), 1U);
}

/// The words of a paragraph, without any comment that is pinned to its cell.
void append_words(pugi::xml_node node, std::string& out, std::size_t depth) {
  constexpr std::size_t most_spaces = 100;
  keep_within(limits::xml_nesting, depth);
  for (const pugi::xml_node part : node) {
    const std::string_view name = name_of(part);
    if (name.empty()) {
      out += part.value();
    } else if (name == "s" || name == "tab") {
      out.append(std::min(count_in(part, "c"), most_spaces), ' ');
    } else if (name == "line-break") {
      out += '\n';
    } else if (name != "annotation") {
      append_words(part, out, depth + 1);
    }
  }
}

/// "PT01H02M00S".
std::int64_t seconds_in(std::string_view duration) {
  std::int64_t seconds = 0;
  for (const auto& [letter, each] : {std::pair{'H', 3'600}, {'M', 60}, {'S', 1}}) {
    const std::string_view before = duration.substr(0, duration.find(letter));
    const std::string_view digits = before.substr(before.find_last_not_of("0123456789.") + 1);
    if (before.size() < duration.size())
      seconds += each * parse_number(digits.substr(0, std::min<std::size_t>(digits.find('.'), 9))).value_or(0);
  }
  return seconds;
}

/// A cell's paragraphs are what the spreadsheet showed of its value.
std::string shown_in(pugi::xml_node cell) {
  std::string text;
  for (const pugi::xml_node paragraph : cell) {
    if (name_of(paragraph) == "p") append_words(paragraph, text += '\n', 0);
  }
  return std::string(trim(text));
}

std::string text_of(pugi::xml_node cell, const std::string& shown) {
  // LibreOffice gives a failed formula the value 0.
  if (is_spreadsheet_error(shown)) return shown;
  const std::string_view type = attribute_of(cell, "value-type").value();
  const pugi::xml_attribute value = attribute_of(cell, "value");
  if (type == "float" && !value.empty()) return number_text(value.as_double());
  if (type == "percentage") return percent_text(value.as_double());
  if (type == "time") return ratio_text(seconds_in(attribute_of(cell, "time-value").value()));
  if (const std::string_view date = attribute_of(cell, "date-value").value(); type == "date")
    return std::string(date.substr(0, date.find('T')));
  return shown.empty() ? attribute_of(cell, "string-value").value() : shown;
}

/// Of a sheet that is not displayed, a row or a column with no size, or a format that shows nothing.
bool is_hiding_style(pugi::xml_node style) {
  const auto is_nothing = [&](std::string_view part, std::string_view size) {
    return attribute_of(child_of(style, part), size).as_double(1) <= 0;
  };
  if (name_of(style) == "text-style") return child_of(style, "text-content").empty();
  return !attribute_of(child_of(style, "table-properties"), "display").as_bool(true) ||
         is_nothing("table-column-properties", "column-width") || is_nothing("table-row-properties", "row-height");
}

class OdsReader {
 public:
  Workbook read(const XmlPart& styles, const XmlPart& content) {
    read_styles(child_of(styles.root(), "styles"));
    read_styles(child_of(content.root(), "automatic-styles"));
    for (const pugi::xml_node table : child_of(child_of(content.root(), "body"), "spreadsheet")) {
      if (name_of(table) != "table") continue;
      workbook_.add_sheet(attribute_of(table, "name").value(), hides(table, "style-name"));
      row_ = column_ = 0;
      blank_columns_.clear();
      read_lines(table, 0, false);
      workbook_.fill_merges();
    }
    return std::move(workbook_);
  }

 private:
  /// A cell's style hides it if its format or its parent does. A file gives those first.
  void read_styles(pugi::xml_node styles) {
    for (const pugi::xml_node style : styles) {
      const bool has_format = !attribute_of(style, "data-style-name").empty();
      if (is_hiding_style(style) || hides(style, has_format ? "data-style-name" : "parent-style-name"))
        hiding_styles_.insert(attribute_of(style, "name").value());
    }
  }

  [[nodiscard]] bool hides(pugi::xml_node node, std::string_view style) const {
    return !attribute_of(node, style).empty() && hiding_styles_.contains(attribute_of(node, style).value());
  }

  /// Rows and columns may stand in groups, one inside another. A row that a filter leaves out has another visibility.
  void read_lines(pugi::xml_node group, std::size_t depth, bool is_folded) {
    keep_within(limits::xml_nesting, depth);
    WorkSheet& sheet = workbook_.sheets.back();
    for (const pugi::xml_node node : group) {
      const std::string_view name = name_of(node);
      const bool is_hidden = is_folded || !attribute_of(node, "display").as_bool(true) || hides(node, "style-name") ||
                             std::string_view(attribute_of(node, "visibility").value()) == "collapse";
      if (name == "table-row") {
        if (is_hidden) add_stretch(sheet.hidden_rows, row_, count_in(node, "number-rows-repeated"));
        read_row(node);
      } else if (name == "table-column") {
        const std::size_t columns = count_in(node, "number-columns-repeated");
        if (is_hidden) add_stretch(sheet.hidden_columns, column_, columns);
        if (hides(node, "default-cell-style-name")) add_stretch(blank_columns_, column_, columns);
        column_ += columns;
      } else if (is_among(name, {"table-rows", "table-header-rows", "table-row-group", "table-columns",
                                 "table-header-columns", "table-column-group"})) {
        read_lines(node, depth + 1, is_hidden);
      }
    }
  }

  void read_row(pugi::xml_node row) {
    const std::size_t rows = count_in(row, "number-rows-repeated");
    std::size_t column = 0;
    for (const pugi::xml_node cell : row) {
      if (!name_of(cell).ends_with("table-cell")) continue;
      const std::size_t columns = count_in(cell, "number-columns-repeated");
      if (name_of(cell) == "table-cell") read_cell(cell, column, rows, columns);
      column += columns;
    }
    row_ += rows;
  }

  void read_cell(pugi::xml_node cell, std::size_t column, std::size_t rows, std::size_t columns) {
    WorkSheet& sheet = workbook_.sheets.back();
    const std::string shown = shown_in(cell);
    std::string text(trim(text_of(cell, shown)));
    if (text.empty() && !attribute_of(cell, "formula").empty() && child_of(cell, "p").empty() &&
        attribute_of(cell, "value-type").empty()) {
      sheet.unworked.push_back({row_, column});
      text = "=";
    }
    const std::size_t down = count_in(cell, "number-rows-spanned") - 1;
    const std::size_t across = count_in(cell, "number-columns-spanned") - 1;
    const bool has_style = !attribute_of(cell, "style-name").empty();
    const bool was_shown_empty =
        shown.empty() && (!child_of(cell, "p").empty() || !attribute_of(cell, "string-value").empty());
    const bool is_blank =
        was_shown_empty || (has_style ? hides(cell, "style-name") : hides(cell.parent(), "default-cell-style-name"));
    for (std::size_t i = 0; i < rows && !text.empty(); ++i) {
      for (std::size_t j = column; j < column + columns; ++j)
        workbook_.put({row_ + i, j}, text, is_blank || (!has_style && is_in_stretch(blank_columns_, j)), shown);
      if (down + across > 0) sheet.merges.push_back({{row_ + i, column}, {row_ + i + down, column + across}});
    }
  }

  Workbook workbook_;
  std::set<std::string_view> hiding_styles_;
  Ranges blank_columns_;  // those of this sheet whose format shows nothing
  std::size_t row_ = 0;
  std::size_t column_ = 0;
};

}  // namespace

Workbook read_ods(Zip& zip) {
  return OdsReader().read(XmlPart(zip, "styles.xml"), XmlPart(zip, "content.xml"));
}

}  // namespace murphy
