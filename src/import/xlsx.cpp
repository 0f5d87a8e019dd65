// Office Open XML workbooks, as ECMA-376 part 1 describes them.
#include <utf8proc.h>

#include <algorithm>
#include <charconv>

#include "murphy/base/error.hpp"
#include "number_format.hpp"
#include "workbook.hpp"
#include "xlsx_filter.hpp"

namespace murphy {
namespace {

/// "B3". Nothing if it is not of that form.
std::optional<CellPlace> place_of(std::string_view reference) {
  const std::size_t letters = std::min(reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), reference.size());
  const auto row = parse_number(reference.substr(letters));
  if (letters == 0 || letters > 3 || !row || *row < 1) return std::nullopt;
  std::size_t column = 0;
  for (const char letter : reference.substr(0, letters))
    column = (column * 26) + static_cast<std::size_t>(letter - 'A' + 1);
  return CellPlace{static_cast<std::size_t>(*row - 1), column - 1};
}

/// "B3:D5".
std::optional<std::pair<CellPlace, CellPlace>> corners_of(pugi::xml_node node) {
  const auto ends = split(node.attribute("ref").value(), ':');
  const auto first = place_of(ends.front());
  const auto last = place_of(ends.back());
  return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

/// A row or a column is hidden, or has been dragged shut.
bool is_shut(pugi::xml_node line, const char* size) {
  constexpr double least_seen = 0.5;
  return line.attribute("hidden").as_bool() || line.attribute(size).as_double(least_seen) < least_seen;
}

/// Takes an "_x0009_" from the start of the text, and gives the UTF-16 unit that it stands for.
std::optional<std::int32_t> take_escape(std::string_view& text) {
  constexpr std::size_t length = 7;
  std::uint16_t unit = 0;
  if (text.size() < length || !text.starts_with("_x") || text[6] != '_' ||
      std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6)
    return std::nullopt;
  text.remove_prefix(length);
  return unit;
}

std::string with_characters(std::string_view text) {
  constexpr std::int32_t first_half = 0xD800;
  constexpr std::int32_t second_half = 0xDC00;
  std::string out;
  for (auto at = text.find("_x"); at != std::string_view::npos; at = text.find("_x")) {
    out += text.substr(0, at);
    text.remove_prefix(at);
    auto code = take_escape(text);
    if (!code) {
      out += '_';
      text.remove_prefix(1);
      continue;
    }
    if (*code >= first_half && *code < second_half)
      code = 0x10000 + ((*code - first_half) * 0x400) + (take_escape(text).value_or(0) & 0x3FF);
    std::array<utf8proc_uint8_t, 4> bytes{};
    if (*code != 0 && utf8proc_codepoint_valid(*code))
      out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code, bytes.data()));
  }
  return out.append(text);
}

/// The text of a string, which may come in runs. A phonetic guide is no part of it.
std::string string_in(pugi::xml_node node) {
  std::string text;
  for (const pugi::xml_node part : node) {
    if (name_of(part) == "t" || name_of(part) == "r")
      text += (name_of(part) == "t" ? part : child_of(part, "t")).text().get();
  }
  return with_characters(text);
}

class XlsxReader {
 public:
  explicit XlsxReader(Zip& zip) : zip_(&zip) {}

  Workbook read(const std::string& main) {
    std::map<std::string, std::string> paths;
    for (const auto& [id, type, path] : links_of(*zip_, main)) {
      if (type.ends_with("/sharedStrings") && strings_.empty()) read_strings(XmlPart(*zip_, path));
      if (type.ends_with("/styles") && styles_.empty()) read_styles(XmlPart(*zip_, path));
      if (type.ends_with("/worksheet")) paths[id] = path;
    }
    const XmlPart book(*zip_, main);
    counts_from_1904_ = child_of(book.root(), "workbookPr").attribute("date1904").as_bool();
    for (const pugi::xml_node sheet : child_of(book.root(), "sheets")) {
      const auto path = paths.find(attribute_of(sheet, "id").value());
      if (path == paths.end()) continue;
      workbook_.add_sheet(sheet.attribute("name").value(), contains(lower(sheet.attribute("state").value()), "hidden"));
      const XmlPart part(*zip_, path->second);
      read_columns(part);
      read_sheet(part);
      show_filtered_rows(part, path->second);
    }
    return std::move(workbook_);
  }

 private:
  void read_strings(const XmlPart& part) {
    for (const pugi::xml_node item : part.root()) {
      if (name_of(item) == "si") strings_.push_back(string_in(item));
    }
  }

  void read_styles(const XmlPart& part) {
    for (const pugi::xml_node format : child_of(part.root(), "numFmts")) {
      formats_.try_emplace(format.attribute("numFmtId").as_int(), format.attribute("formatCode").value());
      keep_within(limits::number_formats, formats_.size());
    }
    for (const pugi::xml_node style : child_of(part.root(), "cellXfs")) {
      const int id = style.attribute("numFmtId").as_int();
      if (name_of(style) == "xf") styles_.push_back(&formats_.try_emplace(id, built_in_format(id)).first->second);
      keep_within(limits::number_formats, formats_.size());
    }
  }

  [[nodiscard]] const NumberFormat& format_of(pugi::xml_attribute style) const {
    return style.as_uint() < styles_.size() ? *styles_[style.as_uint()] : general_;
  }

  void read_columns(const XmlPart& part) {
    blank_columns_.clear();
    for (const pugi::xml_node column : child_of(part.root(), "cols")) {
      const std::size_t first = column.attribute("min").as_uint();
      const std::size_t last = std::max<std::size_t>(column.attribute("max").as_uint(), first);
      if (first == 0) continue;
      if (is_shut(column, "width")) add_stretch(workbook_.sheets.back().hidden_columns, first - 1, last + 1 - first);
      if (format_of(column.attribute("style")).hides_text()) add_stretch(blank_columns_, first - 1, last + 1 - first);
    }
    blank_columns_ = merged(std::move(blank_columns_));
  }

  /// The sheet's own filter, and those of the tables that lie on it.
  void show_filtered_rows(const XmlPart& part, const std::string& path) {
    constexpr std::size_t most_filters = 50;
    WorkSheet& sheet = workbook_.sheets.back();
    if (sheet.hidden_rows.empty()) return;
    std::vector<XlsxFilter> filters;
    const auto add_filter_of = [&](const XmlPart& owner) {
      const pugi::xml_node filter = child_of(owner.root(), "autoFilter");
      if (const auto corners = corners_of(filter)) filters.emplace_back(filter, corners->first, corners->second);
    };
    add_filter_of(part);
    for (const PartLink& link : links_of(*zip_, path)) {
      if (link.type.ends_with("/table") && filters.size() < most_filters) add_filter_of(XmlPart(*zip_, link.path));
    }
    std::erase_if(sheet.hidden_rows, [&](const Range& hidden) {
      const auto row = sheet.rows.find(static_cast<std::size_t>(hidden.low));
      return row != sheet.rows.end() && std::ranges::any_of(filters, [&](const XlsxFilter& filter) {
               return filter.may_leave_out(row->first, row->second);
             });
    });
  }

  void read_sheet(const XmlPart& part) {
    CellPlace place;
    for (const pugi::xml_node row : child_of(part.root(), "sheetData")) {
      if (name_of(row) != "row") continue;
      // A row or a cell with no reference comes next after the one before.
      if (row.attribute("r").as_uint() > 0) place.row = row.attribute("r").as_uint() - 1;
      if (is_shut(row, "ht")) add_stretch(workbook_.sheets.back().hidden_rows, place.row, 1);
      place.column = 0;
      for (const pugi::xml_node cell : row) {
        if (name_of(cell) != "c") continue;
        place = place_of(cell.attribute("r").value()).value_or(place);
        read_cell(cell, place);
        ++place.column;
      }
      ++place.row;
    }
    for (const pugi::xml_node merge : child_of(part.root(), "mergeCells")) {
      if (const auto corners = corners_of(merge)) workbook_.sheets.back().merges.push_back(*corners);
    }
    workbook_.fill_merges();
  }

  void read_cell(pugi::xml_node cell, CellPlace place) {
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_text value = child_of(cell, "v").text();
    const std::string_view written = value.get();
    const NumberFormat& format = format_of(cell.attribute("s"));
    // A program that writes workbooks may give a format to a row or a column, and none to its cells.
    const bool inherits_blank = cell.attribute("s").empty() && (format_of(cell.parent().attribute("s")).hides_text() ||
                                                                is_in_stretch(blank_columns_, place.column));
    const auto put_text = [&](std::string_view text) {
      workbook_.put(place, text, inherits_blank || format.hides_text());
    };
    if (type == "inlineStr") return put_text(string_in(child_of(cell, "is")));
    if (written.empty() && type != "str" && !child_of(cell, "f").empty()) {
      workbook_.sheets.back().unworked.push_back(place);
      return workbook_.put(place, "=");
    }
    if (written.empty()) return;
    if (type == "s" && value.as_uint() >= strings_.size())
      throw UnplacedError("a cell's text is missing from it. Save the workbook again");
    if (type == "s") return put_text(strings_[value.as_uint()]);
    if (type == "b") return put_text(value.as_bool() ? "TRUE" : "FALSE");
    if (type == "d") return put_text(written.substr(0, written.find('T')));
    if (!type.empty() && type != "n") return put_text(with_characters(written));
    const double number = value.as_double();
    workbook_.put(place, format.exact(number, counts_from_1904_), inherits_blank || format.hides(number),
                  format.shown(number, counts_from_1904_));
  }

  Zip* zip_;
  Workbook workbook_;
  Words strings_;
  NumberFormat general_{""};
  std::map<int, NumberFormat> formats_;
  std::vector<const NumberFormat*> styles_;
  Ranges blank_columns_;  // those of this sheet whose format shows nothing
  bool counts_from_1904_ = false;
};

}  // namespace

Workbook read_xlsx(Zip& zip, const std::string& main) {
  return XlsxReader(zip).read(main);
}

}  // namespace murphy
