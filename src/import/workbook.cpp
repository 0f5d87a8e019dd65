#include "workbook.hpp"

#include <algorithm>

#include "grid.hpp"
#include "murphy/base/names.hpp"
#include "outline.hpp"

namespace murphy {
namespace {

constexpr CellPlace last_place{1'048'575, 16'383};

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

std::string what_zip_seems(Zip& zip) {
  const std::string type = zip.read("mimetype");
  if (zip.has("word/document.xml") || contains(type, "opendocument.text"))
    return "a word processor's document. Paste its table into a spreadsheet, or save it as text";
  if (zip.has("ppt/presentation.xml") || contains(type, "opendocument.")) return "a presentation or a drawing";
  if (zip.has("xl/workbook.bin")) return "a binary workbook. Save it as .xlsx";
  if (zip.has("Index/Document.iwa")) return "a file from Numbers or Pages. Export it as .xlsx";
  return contains(type, "epub") ? "an e-book" : "a zip file of something other than a workbook. Unpack it first";
}

/// The sheet's lines go into the source too, with tabs between their cells, for faults to point at.
Grid grid_of(WorkSheet& sheet, Source& source, Faults& faults) {
  source.append(phrase("{}[{}]", source.name, sheet.name), "");
  Grid grid{{}, Grid::Kind::sheet, "", sheet.name, "", sheet.hidden};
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
    grid.lines.push_back({std::move(cells), offset, row > next, std::move(read.hidden)});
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

std::vector<WorkSheet> sheets_in(std::string_view bytes, const std::string& name) {
  Zip zip(bytes);
  const bool is_ods = contains(zip.read("mimetype"), "opendocument.spreadsheet");
  if (!is_ods && !zip.has("xl/workbook.xml")) fail_openly(Blame::file, "{} seems to be {}", name, what_zip_seems(zip));
  return (is_ods ? read_ods(zip) : read_xlsx(zip)).sheets;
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

void Workbook::put(CellPlace place, std::string_view text, bool shows_nothing) {
  text = trim(text);
  if (text.empty()) return;
  if (place.row > last_place.row || place.column > last_place.column)
    throw UnplacedError("a cell lies beyond the edge of its sheet");
  if (!is_utf8(text)) throw UnplacedError("a cell's text is not UTF-8. Save the workbook again");
  const auto [row, is_new] = sheets.back().rows.try_emplace(place.row);
  Words& cells = row->second.cells;
  keep_within(limits::file_rows, rows_ += is_new ? 1 : 0);
  keep_within(limits::table_cells, cells_ += std::max(place.column + 1, cells.size() + 1) - cells.size());
  keep_within(limits::unpacked_bytes, bytes_ += text.size());
  cells.resize(std::max(cells.size(), place.column + 1));
  cells[place.column] = replaced(text, "\r", "");
  if (shows_nothing) row->second.hide(place.column);
}

void Workbook::fill_merges() {
  WorkSheet& sheet = sheets.back();
  std::vector<std::tuple<CellPlace, CellPlace, std::string, bool>> spans;
  for (const auto& [first, last] : sheet.merges) {
    const auto row = sheet.rows.find(first.row);
    if (row == sheet.rows.end() || row->second[first.column].empty()) continue;
    const Grid::Line& line = row->second;
    keep_within(limits::table_cells, cells_ += line.cells.size());
    if (line.filled() == 1 && last.column > first.column) continue;
    keep_within(limits::unpacked_bytes, bytes_ += line[first.column].size());
    spans.emplace_back(first, last, line[first.column], line.hides(first.column));
  }
  for (const auto& [first, last, text, shows_nothing] : spans) {
    for (std::size_t row = first.row; row <= last.row; ++row) {
      for (std::size_t column = first.column; column <= last.column; ++column) put({row, column}, text, shows_nothing);
    }
  }
}

XmlPart::XmlPart(Zip& zip, const std::string& name) : text_(zip.read(name)) {
  // A space alone between two runs of text is part of the cell.
  if (text_.empty() ||
      document_.load_buffer_inplace(text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata))
    return;
  throw UnplacedError(
      phrase("its part {} is damaged. Open the workbook in a spreadsheet, and save it again", shortened(name)));
}

std::string_view name_of(pugi::xml_node node) {
  return without_prefix(node.name());
}

pugi::xml_node child_of(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return name_of(child) == name; });
}

pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute each) { return without_prefix(each.name()) == name; });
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
    fail_openly(
        Blame::file,
        "{} seems to be an old Office file such as .xls, or one with a password. Save it as .xlsx or .ods, with none",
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

Imported read_workbook(std::string_view bytes, Source& source, const Words* names) {
  Imported imported;
  for (WorkSheet& sheet : sheets_in(bytes, source.name)) {
    Faults faults;
    auto tables = read_grid(grid_of(sheet, source, faults), imported.remarks, names);
    for (std::size_t i = tables.size(); i-- > 0;) {
      // Each fault belongs to the last table that starts above it.
      for (ImportedTable& table = tables[i].table; !faults.empty() && (i == 0 || faults.back().offset >= table.offset);
           faults.pop_back())
        table.reading.faults.push_back(faults.back());
    }
    const std::size_t earlier = imported.tables.size();
    for (auto& [table, purpose] : tables) {
      const bool has_chances = !table.rows.empty() && (!table.rows.front().rolls.empty() || table.rows.front().weight);
      if (!has_chances && is_among(slug(sheet.name), {"read-me", "readme", "about", "instructions"})) {
        imported.remarks.push_back(
            {table.offset, "by its name this sheet is there to be read, so it is passed over", Severity::note});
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
