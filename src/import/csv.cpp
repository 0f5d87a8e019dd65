#include <csv.h>

#include <algorithm>
#include <map>

#include "cells.hpp"
#include "event_columns.hpp"
#include "grid.hpp"
#include "headings.hpp"
#include "murphy/base/ranges.hpp"
#include "secrecy.hpp"
#include "settings.hpp"
#include "weights.hpp"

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
      const std::string mended = start == from ? with_stray_quotes_doubled(text.substr(from, end - from)) : "";
      const std::string_view line = mended.empty() ? text.substr(from, end - from) : mended;
      csv_parse(&parser_, line.data(), line.size(), on_cell, on_record, this);
      keep_within(limits::file_rows, lines.size());
      keep_within(limits::table_cells, cells_);
      if (start < from && (!open_ || end == text.size()) && !is_strict_csv(text.substr(start, end - start)))
        return start;
      from = end;
    }
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);  // the second does nothing without the first
    return csv_fini(&parser_, on_cell, on_record, this) == 0 ? std::nullopt : std::optional(line_.offset);
  }

  std::vector<std::size_t> widths;  ///< of each line, with its empty cells

 private:
  /// libcsv reads on past the separator in `"Big" Al,"y"`, so such a cell is put in proper quotes first. Empty if the
  /// line has none.
  std::string with_stray_quotes_doubled(std::string_view line) {
    if (!contains(line, "\"")) return "";
    const std::string ends = {static_cast<char>(csv_get_delim(&parser_)), '\n'};
    std::string out;
    bool is_mended = false;
    for (std::size_t at = 0; at < line.size();) {
      std::size_t end = at;
      const std::size_t first = std::min(line.find_first_not_of(' ', at), line.size() - 1);
      // A cell that starts with a quote runs to the first separator at which its quotes are paired.
      for (bool inside = false; end < line.size() && (inside || !is_one_of(line[end], ends)); ++end)
        inside = line[first] == '"' && inside != (line[end] == '"');
      const std::string_view cell = trim(line.substr(at, end - at));
      if (cell.starts_with('"') && std::ranges::count(cell, '"') % 2 == 1) return "";
      const bool is_stray = cell.starts_with('"') && !cell.ends_with('"');
      out += is_stray ? phrase("\"{}\"", replaced(cell, "\"", "\"\"")) : std::string(line.substr(at, end - at));
      out += line.substr(std::min(end, line.size()), 1);
      is_mended = is_mended || is_stray;
      at = end + 1;
    }
    return is_mended ? out : "";
  }

  bool is_strict_csv(std::string_view record) {
    CsvParser strict(static_cast<char>(csv_get_delim(&parser_)));
    csv_set_opts(&strict.parser_, CSV_STRICT);
    csv_set_blk_size(&strict.parser_, record.size() + 1);
    return csv_parse(&strict.parser_, record.data(), record.size(), nullptr, nullptr, nullptr) == record.size();
  }

  /// Empty cells are stored only once a full one follows them: a spreadsheet may write thousands at the end of a line.
  static void on_cell(void* bytes, std::size_t size, void* self) {
    constexpr std::size_t usual_width = 8;
    auto& parser = *static_cast<CsvParser*>(self);
    const std::string_view cell = trim(size == 0 ? "" : std::string_view(static_cast<const char*>(bytes), size));
    Words& cells = parser.line_.cells;
    ++parser.width_;
    if (cell.empty()) return;
    parser.cells_ += parser.width_ - cells.size();
    if (limits::table_cells.exceeded_by(parser.cells_)) return;
    if (cells.empty() && !parser.widths.empty()) cells.reserve(std::min(parser.widths.back(), usual_width));
    cells.resize(parser.width_ - 1);
    cells.emplace_back(cell);
  }

  static void on_record(int /*terminator*/, void* self) {
    auto& parser = *static_cast<CsvParser*>(self);
    const bool is_gap = parser.line_.cells.empty();
    if (!is_gap) {
      parser.widths.push_back(parser.width_);
      parser.lines_->push_back(std::move(parser.line_));
    }
    parser.line_ = {{}, 0, is_gap};
    parser.width_ = 0;
    parser.open_ = false;
  }

  csv_parser parser_{};
  std::vector<Grid::Line>* lines_ = nullptr;
  Grid::Line line_;
  std::size_t width_ = 0;
  std::size_t cells_ = 0;
  bool open_ = false;
};

/// How well a separator explains the start of a file.
struct Fit {
  char separator = ',';
  std::size_t lines = 0;
  std::size_t regular = 0;      // with the commonest number of cells, where that is two or more
  std::size_t rolls = 0;        // with a roll at one end and something else besides
  std::size_t split_lists = 0;  // where the separator may be part of a roll, as in "1,3 Fog"
  std::size_t remarks = 0;      // that start with '#'
  bool has_header_of_dice = false;
};

/// "dice: 1d6,Result" is a header.
bool is_line_of_setting(std::string_view line) {
  const auto setting = setting_in(replaced(line.substr(0, limits::phrase_length.most), "\"", ""), 0);
  return setting && (setting->key != "dice" || setting->words.find_first_of(",;\t|") == std::string::npos ||
                     two_dice_in(setting->words));
}

/// "-----+-----", under the header of a table that is drawn with bars.
bool is_crossed_rule(std::string_view line) {
  return line.starts_with('-') && contains(line, "-+-") && line.find_first_not_of("-+ \r") == std::string_view::npos;
}

/// The first lines, each cut short if it is long. A setting has commas whatever the separator is, so it is left out.
std::string sample_of(std::string_view text) {
  constexpr std::size_t size = 32'768;
  constexpr std::size_t longest_line = 2'000;
  std::string sample;
  for (std::size_t at = 0; at < text.size() && sample.size() < size;) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    const std::string_view line = text.substr(at, end - at);
    const std::size_t last = line.find_last_not_of(",;\t|");
    if (last != std::string_view::npos && !is_line_of_setting(line.substr(0, last + 1)) && !is_crossed_rule(line))
      sample.append(line.substr(0, line.size() > longest_line ? std::min(last + 2, size) : line.size())) += '\n';
    at = end + 1;
  }
  return sample;
}

Fit fit_of(std::string_view sample, char separator) {
  std::vector<Grid::Line> lines;
  CsvParser parser(separator);
  parser.parse(sample, 0, lines);
  Fit fit{separator};
  std::map<std::size_t, std::size_t> widths;
  for (Grid::Line& line : lines) {
    const std::size_t width = parser.widths[fit.lines];
    std::erase(line.cells, "");
    ++fit.lines;
    fit.remarks += width < 2 && line.cells.front().starts_with('#') ? 1U : 0U;
    if (width < 2) continue;
    fit.regular = std::max(fit.regular, ++widths[width]);
    const auto is_roll = [](const std::string& cell) {
      return parse_ranges(undecorated(cell)) || parse_natural(cell) || looks_like_date(cell) || parse_weight(cell);
    };
    if (fit.rolls == 0 && dice_length(line.cells.front()) == line.cells.front().size()) fit.has_header_of_dice = true;
    if (is_roll(line.cells.front()) || is_roll(line.cells.back())) ++fit.rolls;
    if (separator == ',' && line.cells.size() > 1 && is_digit(line.cells[0][0]) && is_digit(line.cells[1][0]))
      ++fit.split_lists;
  }
  return fit;
}

/// The comma comes last: it turns up in prose, so any other separator that fits as well is the likelier.
Fit best_fit(std::string_view text) {
  const std::string sample = sample_of(text);
  Fit best;
  // The pipes of a ||spoiler|| separate nothing.
  const auto has_pipe = [](std::string_view line) { return contains(without_comments(line).open, "|"); };
  for (const char separator : {'\t', ';', '|', ','}) {
    if (separator == '|' && std::ranges::none_of(split(sample, '\n'), has_pipe)) continue;
    const Fit fit = fit_of(sample, separator);
    if (best.lines == 0 || fit.rolls + fit.regular > best.rolls + best.regular) best = fit;
  }
  return best;
}

/// Under a heading that stands alone, a separator is just punctuation.
bool is_one_column(std::string_view text, const Fit& fit) {
  if (fit.rolls >= 2 || (fit.rolls == 1 && fit.has_header_of_dice)) return false;
  const std::string sample = sample_of(text);
  const auto lines = split(trim(sample), '\n');
  // The rows of an event table are often typed without their last, empty cells.
  const auto heads_events = [&](std::string_view line) {
    const auto cells = split(line, fit.separator);
    return std::any_of(std::next(cells.begin()), cells.end(),
                       [](auto cell) { return !rule_key_of(trim(cell)).empty(); });
  };
  if (std::ranges::any_of(std::span(lines).first(std::min<std::size_t>(lines.size(), 3)), heads_events)) return false;
  // A table whose rows have all been deleted still has its title and its header.
  const auto last = split(lines.back(), fit.separator);
  if (last.size() > 1 && (heads_rolls(trim(last[0])) || heads_cards(trim(last[0]))) &&
      is_generic_heading(trim(last[1])))
    return false;
  if (fit.regular * 2 <= fit.lines) return true;
  if (lines.size() < 2 || is_one_of(fit.separator, lines[0])) return false;
  const auto headings = split(lines[1], fit.separator);
  if (std::ranges::any_of(headings,
                          [](auto cell) { return is_generic_heading(trim(cell)) || is_marked(cell, Label::title); }))
    return false;
  const bool reads_as_prose = is_one_of(fit.separator, ",;") &&
                              !contains(replaced(sample, std::string{fit.separator, ' '}, ""), {&fit.separator, 1});
  return is_generic_heading(lines[0]) || reads_as_prose;
}

/// Several tables of different widths fit no one separator well, but each may start with a header such as "d6,Event".
bool has_headers_of_dice(std::string_view text) {
  const std::string sample = sample_of(text);
  const auto is_header = [](std::string_view line) {
    const std::size_t end = std::min(line.find_first_of(",;\t"), line.size());
    return end > 0 && dice_length(line.substr(0, end)) == end && end + 1 < line.size() && is_letter(line[end + 1]) &&
           !find_dice(line.substr(end));
  };
  return std::ranges::count_if(split(sample, '\n'), is_header) > 1;
}

Grid separated_grid(const Source& source, bool may_be_list) {
  const std::string_view text = source.text;
  const bool declared = text.size() > 5 && text.starts_with("sep=") && text[5] == '\n';  // Excel's own note
  const Fit fit = best_fit(text);
  const bool one_column = may_be_list && !declared && is_one_column(text, fit);
  const char separator = declared ? text[4] : fit.separator;

  Grid grid{{}, Grid::Kind::separated, "", file_stem(source.name)};
  if (const auto unclosed = CsvParser(one_column ? '\0' : separator).parse(text, declared ? 6 : 0, grid.lines)) {
    fail_at(
        source, *unclosed,
        "a quote that opens a cell in this row is never closed. For a quote as text, write \"\" inside a quoted cell");
  }
  std::erase_if(grid.lines, [](const Grid::Line& line) { return line.cells.size() == 1 && is_crossed_rule(line[0]); });
  for (Grid::Line& line : grid.lines) {
    if (line.cells.size() < 2) continue;
    line.find_spots(text.substr(line.offset));
    const auto is_after_pause = [&](const Grid::Spot& spot) { return text.substr(0, spot.offset).ends_with(", "); };
    if (separator != ',' || is_after_pause(line.spots[1])) continue;
    for (Grid::Spot& spot : line.spots) spot.follows_pause = is_after_pause(spot);
  }
  return grid;
}

}  // namespace

bool looks_like_csv(std::string_view text) {
  if (has_headers_of_dice(text)) return true;
  const Fit fit = best_fit(text);
  const std::size_t titles = std::min<std::size_t>(fit.lines / 2, fit.regular > fit.rolls ? 3 : 1);
  return fit.rolls > 0 && fit.split_lists == 0 && fit.rolls + titles + (fit.rolls > 1 ? fit.remarks : 0) >= fit.lines;
}

Grid csv_grid(const Source& source) {
  return separated_grid(source, false);
}

Imported read_csv(const Source& source, const ReadContext& context) {
  Imported imported;
  for (GridTable& read : read_grid(separated_grid(source, true), {}, context, imported.remarks))
    imported.tables.push_back(std::move(read.table));
  return imported;
}

}  // namespace murphy
