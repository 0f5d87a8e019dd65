#include <csv.h>

#include <algorithm>
#include <map>

#include "cells.hpp"
#include "grid.hpp"
#include "murphy/base/names.hpp"
#include "murphy/base/ranges.hpp"
#include "murphy/expr/template.hpp"

namespace murphy {
namespace {

/// libcsv, fed a line at a time so that each record has a place.
class CsvParser {
 public:
  explicit CsvParser(char separator) {
    csv_init(&parser_, CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, 1U << 18U);  // its buffer grows by this much at a time, and 128 is quadratic
  }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser() { csv_free(&parser_); }

  /// Gives the offset of a record whose quote is never closed, if there is one. A stray quote is let pass, as in
  /// 6" gun, but not in a record of several lines: there it may be what has swallowed the rows after it.
  std::optional<std::size_t> parse(std::string_view text, std::size_t from, std::vector<Grid::Line>& lines) {
    lines_ = &lines;
    while (from < text.size()) {
      const std::size_t end = std::min(text.find('\n', from), text.size() - 1) + 1;
      if (!std::exchange(open_, true)) line_.offset = from;
      const std::size_t start = line_.offset;
      csv_parse(&parser_, &text[from], end - from, on_cell, on_record, this);
      if (start < from && (!open_ || end == text.size()) && !is_strict_csv(text.substr(start, end - start)))
        return start;
      from = end;
    }
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);  // the second does nothing without the first
    return csv_fini(&parser_, on_cell, on_record, this) == 0 ? std::nullopt : std::optional(line_.offset);
  }

 private:
  bool is_strict_csv(std::string_view record) {
    CsvParser strict(static_cast<char>(csv_get_delim(&parser_)));
    csv_set_opts(&strict.parser_, CSV_STRICT);
    csv_set_blk_size(&strict.parser_, record.size() + 1);
    return csv_parse(&strict.parser_, record.data(), record.size(), nullptr, nullptr, nullptr) == record.size();
  }

  static void on_cell(void* bytes, std::size_t size, void* self) {
    const std::string_view cell = size == 0 ? "" : std::string_view(static_cast<const char*>(bytes), size);
    static_cast<CsvParser*>(self)->line_.cells.emplace_back(trim(cell));
  }

  static void on_record(int /*terminator*/, void* self) {
    auto& parser = *static_cast<CsvParser*>(self);
    parser.lines_->push_back(std::exchange(parser.line_, {}));
    parser.open_ = false;
  }

  csv_parser parser_{};
  std::vector<Grid::Line>* lines_ = nullptr;
  Grid::Line line_;
  bool open_ = false;
};

/// How well a separator explains the start of a file.
struct Fit {
  char separator = ',';
  std::size_t lines = 0;
  std::size_t regular = 0;      // with the commonest number of cells, where that is two or more
  std::size_t rolls = 0;        // with a roll at one end and something else besides
  std::size_t split_lists = 0;  // where the separator may be part of a roll, as in "1,3 Fog"
};

Fit fit_of(std::string_view text, char separator) {
  constexpr std::size_t sample = 32'768;
  std::vector<Grid::Line> lines;
  CsvParser(separator).parse(text.substr(0, sample), 0, lines);
  Fit fit{separator};
  std::map<std::size_t, std::size_t> widths;
  for (Grid::Line& line : lines) {
    const std::size_t width = line.cells.size();
    std::erase(line.cells, "");
    if (line.cells.empty()) continue;
    ++fit.lines;
    if (width < 2) continue;
    fit.regular = std::max(fit.regular, ++widths[width]);
    const auto is_roll = [](const std::string& cell) {
      return parse_ranges(undecorated(cell)) || looks_like_date(cell);
    };
    if (is_roll(line.cells.front()) || is_roll(line.cells.back())) ++fit.rolls;
    if (separator == ',' && line.cells.size() > 1 && is_digit(line.cells[1][0])) ++fit.split_lists;
  }
  return fit;
}

/// The comma comes last: it turns up in prose, so any other separator that fits as well is the likelier.
Fit best_fit(std::string_view text) {
  Fit best;
  for (const char separator : {'\t', ';', '|', ','}) {
    const Fit fit = fit_of(text, separator);
    if (best.lines == 0 || fit.rolls + fit.regular > best.rolls + best.regular) best = fit;
  }
  return best;
}

/// A single column is a list like any pasted one, but for its quotes and perhaps a heading.
Imported read_one_column(const Source& source, const std::vector<Grid::Line>& lines) {
  std::string text;
  bool first = true;
  for (const Grid::Line& line : lines) {
    std::string cell = replaced(trim(join(line.cells, "")), "\n", " ");
    if (first && !cell.empty() && (is_generic_heading(cell) || same_name(cell, file_stem(source.name)))) cell += ':';
    first = first && cell.empty();
    // Spaces make up for lost quotes, so that each line starts where it does in the file.
    if (text.size() < line.offset && !text.empty()) text.insert(text.size() - 1, line.offset - text.size(), ' ');
    text.append(cell) += '\n';
  }
  return read_text(text);
}

}  // namespace

bool looks_like_csv(std::string_view text) {
  const Fit fit = best_fit(text);
  const std::size_t titles = std::min<std::size_t>(fit.lines / 2, fit.regular > fit.rolls ? 3 : 1);
  return fit.rolls > 0 && fit.split_lists == 0 && fit.rolls + titles >= fit.lines;
}

Imported read_csv(const Source& source) {
  const std::string_view text = source.text;
  const bool declared = text.size() > 5 && text.starts_with("sep=") && text[5] == '\n';  // Excel's own note
  const Fit fit = best_fit(text);
  const bool one_column = !declared && fit.rolls < 2 && fit.regular * 2 <= fit.lines;
  const char separator = declared ? text[4] : fit.separator;

  Grid grid;
  if (const auto unclosed = CsvParser(one_column ? '\0' : separator).parse(text, declared ? 6 : 0, grid.lines)) {
    fail_at(
        source, *unclosed,
        "a quote that opens a cell in this row is never closed. For a quote as text, write \"\" inside a quoted cell");
  }
  const auto is_single = [](const Grid::Line& line) {
    return std::ssize(line.cells) - std::ranges::count(line.cells, "") < 2;
  };
  if (std::ranges::all_of(grid.lines, is_single)) return read_one_column(source, grid.lines);

  GridTable read = read_grid(std::move(grid), [](const std::string& cell, std::size_t) { return escape_braces(cell); });
  Imported imported{{}, std::move(read.remarks)};
  imported.tables.push_back(std::move(read.table));
  return imported;
}

}  // namespace murphy
