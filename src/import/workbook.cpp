#include "workbook.hpp"

#include <algorithm>

#include "grid.hpp"
#include "murphy/base/names.hpp"
#include "outline.hpp"

namespace murphy {
namespace {

constexpr CellPlace last_place{1'048'575, 16'383};

std::string what_zip_seems(Zip& zip) {
  const std::string type = zip.read("mimetype");
  if (contains(type, "opendocument.text")) return "an OpenDocument text. Save it as .docx";
  if (zip.has("word/document.xml"))
    return "a word processor's document. Paste its table into a spreadsheet, or save it as text";
  if (zip.has("ppt/presentation.xml") || contains(type, "opendocument."))
    return "a presentation or a drawing. Paste its table into a spreadsheet";
  if (zip.has("xl/workbook.bin")) return "a binary workbook. Save it as .xlsx";
  if (zip.has("Index/Document.iwa")) return "a file from Numbers or Pages. Export it as .xlsx";
  return contains(type, "epub") ? "an e-book. Unpack it, and give one of its .html files"
                                : "a zip file of something other than a workbook. Unpack it first";
}

/// The sheet's lines go into the source too, with tabs between their cells, for faults to point at.
Grid grid_of(WorkSheet& sheet, Source& source, Faults& faults) {
  source.append(phrase("{}[{}]", source.name, sheet.name), "");
  Grid grid{{}, Grid::Kind::sheet, "", sheet.name, sheet.hidden};
  std::size_t next = 0;
  const Ranges hidden_rows = merged(std::move(sheet.hidden_rows));
  const Ranges hidden_columns = merged(std::move(sheet.hidden_columns));
  for (auto& [row, read] : sheet.rows) {
    Words& cells = read.cells;
    if (is_in_stretch(hidden_rows, row)) read.hide_all();
    for (std::size_t column = 0; column < cells.size() && !hidden_columns.empty(); ++column) {
      if (is_in_stretch(hidden_columns, column)) read.hide(column);
    }
    source.text.append(row - next, '\n');
    const std::string line = replaced(trim(join(cells, "\t")), "\n", " ");
    const std::size_t offset = source.text.size();
    source.text.append(line) += '\n';
    keep_within(limits::unpacked_bytes, source.text.size());
    grid.lines.push_back({std::move(cells), offset, row > next, std::move(read.hidden), {}, std::move(read.formatted)});
    grid.lines.back().find_spots(line);
    for (std::uint32_t column = 0; Grid::Spot & spot : grid.lines.back().spots)
      spot = {spot.offset, static_cast<std::uint32_t>(row + 1), ++column};
    const auto unworked = std::ranges::lower_bound(sheet.unworked, row, {}, &CellPlace::row);
    if (unworked != sheet.unworked.end() && unworked->row == row)
      faults.push_back(
          {offset,
           "a formula in this row was saved with no value. Open the workbook in a spreadsheet, and save it again"});
    next = row + 1;
  }
  return grid;
}

/// By its name; or it is the summary that Numbers puts in front of what it exports.
bool is_there_to_be_read(const WorkSheet& sheet) {
  const auto is_from_numbers = [](const std::string& cell) { return contains(cell, "was exported from Numbers"); };
  return is_among(slug(sheet.name), {"read-me", "readme", "about", "instructions", "export-summary"}) ||
         (!sheet.rows.empty() && std::ranges::any_of(sheet.rows.begin()->second.cells, is_from_numbers));
}

std::vector<WorkSheet> sheets_in(std::string_view bytes, const std::string& name) {
  Zip zip(bytes);
  const bool is_ods = contains(zip.read("mimetype"), "opendocument.spreadsheet");
  const std::string main = is_ods ? "" : main_part(zip, "xl/workbook.xml");
  if (!is_ods && (!main.ends_with(".xml") || main.starts_with("word/") || main.starts_with("ppt/")))
    fail_openly(Blame::file, "{} seems to be {}", name, what_zip_seems(zip));
  return (is_ods ? read_ods(zip) : read_xlsx(zip, main)).sheets;
}

}  // namespace

void add_stretch(Ranges& ranges, std::size_t first, std::size_t count) {
  ranges.push_back({static_cast<std::int64_t>(first), static_cast<std::int64_t>(first + count) - 1});
}

bool is_in_stretch(const Ranges& ranges, std::size_t number) {
  const auto found = std::ranges::lower_bound(ranges, static_cast<std::int64_t>(number), {}, &Range::high);
  return found != ranges.end() && found->holds(static_cast<std::int64_t>(number));
}

WorkSheet& Workbook::add_sheet(std::string name, bool hidden) {
  if (!is_utf8(name)) throw UnplacedError("a sheet's name is not UTF-8. Save the workbook again");
  return sheets.emplace_back(WorkSheet{std::move(name), hidden});
}

void Workbook::put(CellPlace place, std::string_view text, bool shows_nothing, std::string_view formatted) {
  formatted = trim(formatted);
  // A format can make a number into a roll, as 0"+" does.
  const auto ranges = formatted.empty() ? std::nullopt : parse_ranges(formatted);
  text = ranges && ranges->size() == 1 &&
                 (ranges->front().low == Range::open_low || ranges->front().high == Range::open_high)
             ? formatted
             : trim(text);
  if (text.empty()) return;
  if (place.row > last_place.row || place.column > last_place.column)
    throw UnplacedError("a cell lies beyond the edge of its sheet");
  if (!is_utf8(text) || !is_utf8(formatted)) throw UnplacedError("a cell's text is not UTF-8. Save the workbook again");
  const auto [row, is_new] = sheets.back().rows.try_emplace(place.row);
  Words& cells = row->second.cells;
  keep_within(limits::file_rows, rows_ += is_new ? 1 : 0);
  keep_within(limits::table_cells, cells_ += std::max(place.column + 1, cells.size() + 1) - cells.size());
  keep_within(limits::unpacked_bytes, bytes_ += std::max(text.size(), formatted.size()));
  cells.resize(std::max(cells.size(), place.column + 1));
  cells[place.column] = replaced(text, "\r", "");
  if (shows_nothing) row->second.hide(place.column);
  if (formatted.empty() || formatted == text) return;
  Words& shown = row->second.formatted;
  shown.resize(std::max(shown.size(), place.column + 1));
  shown[place.column] = formatted;
}

void Workbook::fill_merges() {
  WorkSheet& sheet = sheets.back();
  std::vector<std::tuple<CellPlace, CellPlace, std::string, bool, std::string>> spans;
  for (const auto& [first, last] : sheet.merges) {
    const auto row = sheet.rows.find(first.row);
    if (row == sheet.rows.end() || row->second[first.column].empty()) continue;
    const Grid::Line& line = row->second;
    keep_within(limits::table_cells, cells_ += line.cells.size());
    if (line.filled() == 1 && last.column > first.column) continue;
    keep_within(limits::unpacked_bytes, bytes_ += line[first.column].size());
    spans.emplace_back(first, last, line[first.column], line.hides(first.column), line.shown(first.column));
  }
  for (const auto& [first, last, text, shows_nothing, shown] : spans) {
    for (std::size_t row = first.row; row <= last.row; ++row) {
      for (std::size_t column = first.column; column <= last.column; ++column)
        put({row, column}, text, shows_nothing, shown);
    }
  }
}

std::string number_text(double number) {
  return phrase("{:.15g}", number);
}

std::string percent_text(double share) {
  return number_text(share * 100) + "%";
}

std::string ratio_text(std::int64_t seconds) {
  const std::string ratio = phrase("{}:{}", seconds / 3'600, seconds / 60 % 60);
  return seconds % 60 == 0 ? ratio : phrase("{}:{}", ratio, seconds % 60);
}

bool is_workbook(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail_openly(Blame::file,
                "{} seems to be an old Office file such as .xls or .doc, or one with a password. Save it as .xlsx, "
                ".ods or .docx, with none",
                name);
  }
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

std::vector<Grid> workbook_grids(std::string_view bytes, Source& source) {
  std::vector<Grid> grids;
  Faults faults;
  for (WorkSheet& sheet : sheets_in(bytes, source.name)) grids.push_back(grid_of(sheet, source, faults));
  if (!faults.empty()) fail_at(source, faults.front().offset, faults.front().message);
  return grids;
}

Imported read_workbook(std::string_view bytes, Source& source, const ReadContext& context) {
  Imported imported;
  for (WorkSheet& sheet : sheets_in(bytes, source.name)) {
    Faults faults;
    const bool is_for_reading = is_there_to_be_read(sheet);
    auto tables = read_grid(grid_of(sheet, source, faults), {}, context, imported.remarks);
    for (std::size_t i = tables.size(); i-- > 0;) {
      // Each fault belongs to the last table that starts above it.
      for (ImportedTable& table = tables[i].table; !faults.empty() && (i == 0 || faults.back().offset >= table.offset);
           faults.pop_back())
        table.reading.faults.push_back(faults.back());
    }
    const std::size_t earlier = imported.tables.size();
    for (auto& [table, purpose, is_asked_for] : tables) {
      const bool has_chances = !table.rows.empty() && (!table.rows.front().rolls.empty() || table.rows.front().weight);
      if (!has_chances && !is_asked_for && is_for_reading) {
        imported.remarks.push_back(
            {table.offset, "this sheet is there to be read, so it is passed over", Severity::note});
        continue;
      }
      if (table.title.empty()) table.title = sheet.name;
      table.reading.sheet = sheet.name;
      table.secret = table.secret || sheet.hidden;
      imported.tables.push_back(std::move(table));
    }
    cover_tables(std::span(imported.tables).subspan(earlier),
                 Outline().within(file_stem(source.name)).within(sheet.name));
  }
  return imported;
}

}  // namespace murphy
