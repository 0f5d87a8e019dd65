// Office Open XML workbooks, as ECMA-376 part 1 describes them.
#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

#include "murphy/base/error.hpp"
#include "workbook.hpp"
#include "xlsx_filter.hpp"

namespace murphy {
namespace {

enum class Shown : std::uint8_t { number, percent, date, time };

Shown shown_by(int id, std::string_view code) {
  if (id == 9 || id == 10) return Shown::percent;
  if ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58)) return Shown::date;
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return Shown::time;
  // Only what stands outside quotes and brackets is a pattern, apart from the [h] of hours that pass a day.
  std::string pattern;
  const std::string plain = replaced(replaced(lower(code), "[h", "h["), "general", "");
  for (std::size_t at = 0; at < plain.size(); ++at) {
    if (is_one_of(plain[at], "\"[")) {
      at = std::min(plain.find(plain[at] == '[' ? ']' : '"', at + 1), plain.size());
    } else if (is_one_of(plain[at], "\\_*")) {
      ++at;
    } else {
      pattern += plain[at];
    }
  }
  if (pattern.find_first_of("dy") != std::string::npos) return Shown::date;
  if (pattern.find_first_of("hs") != std::string::npos) return Shown::time;
  if (contains(pattern, "m")) return Shown::date;
  return contains(pattern, "%") ? Shown::percent : Shown::number;
}

struct CellFormat {
  Shown shown = Shown::number;
  /// For a number above zero, one below it, zero itself, and text.
  std::array<bool, 4> hides = {};

  [[nodiscard]] bool hides_number(double number) const { return hides.at(number > 0 ? 0 : (number < 0 ? 1 : 2)); }
  [[nodiscard]] bool hides_text() const { return hides.back(); }
};

/// A code has up to four sections, with ';' between them. One that is empty shows nothing, as in ";;;".
CellFormat format_from(std::string_view code) {
  Words sections(1);
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == ';') {
      sections.emplace_back();
    } else if (is_one_of(code[at], "\"[")) {
      const std::size_t end = std::min(code.find(code[at] == '[' ? ']' : '"', at + 1), code.size());
      if (code[at] == '"') sections.back() += trim(code.substr(at + 1, end - at - 1));
      at = end;
    } else if (is_one_of(code[at], "_*")) {
      ++at;
    } else if (!is_one_of(code[at], " \\")) {
      sections.back() += code[at];
    }
  }
  CellFormat format{shown_by(0, code)};
  if (code.empty()) return format;
  for (std::size_t i = 0; i < 3; ++i) format.hides.at(i) = sections[i < sections.size() ? i : 0].empty();
  format.hides.back() = sections.size() > 3 ? !contains(sections[3], "@") && lower(sections[3]) != "general"
                                            : std::ranges::all_of(sections, &std::string::empty);
  return format;
}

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

/// The text of a string, which may come in runs. A phonetic guide is no part of it.
std::string string_in(pugi::xml_node node) {
  std::string text;
  for (const pugi::xml_node part : node) {
    if (name_of(part) == "t" || name_of(part) == "r")
      text += (name_of(part) == "t" ? part : child_of(part, "t")).text().get();
  }
  return contains(text, "_x00") ? replaced(replaced(replaced(text, "_x000D_", ""), "_x000A_", "\n"), "_x005F_", "_")
                                : text;
}

class XlsxReader {
 public:
  explicit XlsxReader(Zip& zip) : zip_(&zip) {}

  Workbook read() {
    std::map<std::string, std::string> paths;
    const XmlPart links(*zip_, "xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node link : links.root()) {
      const std::string target = link.attribute("Target").value();
      const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      const std::string_view type = link.attribute("Type").value();
      if (type.ends_with("/sharedStrings") && strings_.empty()) read_strings(XmlPart(*zip_, path));
      if (type.ends_with("/styles") && styles_.empty()) read_styles(XmlPart(*zip_, path));
      if (type.ends_with("/worksheet")) paths[link.attribute("Id").value()] = path;
    }
    const XmlPart book(*zip_, "xl/workbook.xml");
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
    std::map<int, CellFormat> own;
    for (const pugi::xml_node format : child_of(part.root(), "numFmts"))
      own[format.attribute("numFmtId").as_int()] = format_from(format.attribute("formatCode").value());
    for (const pugi::xml_node style : child_of(part.root(), "cellXfs")) {
      const int id = style.attribute("numFmtId").as_int();
      if (name_of(style) == "xf") styles_.push_back(own.contains(id) ? own[id] : CellFormat{shown_by(id, "")});
    }
  }

  [[nodiscard]] CellFormat format_of(pugi::xml_attribute style) const {
    return style.as_uint() < styles_.size() ? styles_[style.as_uint()] : CellFormat();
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
    const std::size_t name = path.rfind('/') + 1;
    const XmlPart links(*zip_, phrase("{}_rels/{}.rels", path.substr(0, name), path.substr(name)));
    for (const pugi::xml_node link : links.root()) {
      const std::string target = link.attribute("Target").value();
      if (std::string_view(link.attribute("Type").value()).ends_with("/table") && filters.size() < most_filters)
        add_filter_of(XmlPart(*zip_, target.starts_with('/') ? target.substr(1) : replaced(target, "../", "xl/")));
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
    const CellFormat format = format_of(cell.attribute("s"));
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
    if (!type.empty() && type != "n") return put_text(written);
    workbook_.put(place, as_shown(value.as_double(), format.shown),
                  inherits_blank || format.hides_number(value.as_double()));
  }

  [[nodiscard]] std::string as_shown(double number, Shown shown) const {
    using namespace std::chrono;
    constexpr double last_day = 2'958'465;
    if (shown == Shown::percent) return percent_text(number);
    if (shown == Shown::number || !(number >= 0 && number <= last_day)) return number_text(number);
    if (shown == Shown::time) return ratio_text(std::llround(number * 86'400));
    const year_month_day date(sys_days(counts_from_1904_ ? 1904y / January / 1 : 1899y / December / 30) +
                              days(static_cast<int>(number)));
    return phrase("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                  static_cast<unsigned>(date.day()));
  }

  Zip* zip_;
  Workbook workbook_;
  Words strings_;
  std::vector<CellFormat> styles_;
  Ranges blank_columns_;  // those of this sheet whose format shows nothing
  bool counts_from_1904_ = false;
};

}  // namespace

Workbook read_xlsx(Zip& zip) {
  return XlsxReader(zip).read();
}

}  // namespace murphy
