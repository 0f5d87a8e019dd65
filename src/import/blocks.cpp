#include "blocks.hpp"

#include <algorithm>

#include "cells.hpp"
#include "figures.hpp"
#include "headings.hpp"
#include "inner_tables.hpp"
#include "settings.hpp"

namespace murphy {
namespace {

/// A footnote's number must not run into the roll before it.
std::string raised(std::string_view text) {
  constexpr std::array<std::string_view, 10> digits = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string out;
  for (const char c : text) out += is_digit(c) ? digits.at(static_cast<std::size_t>(c - '0')) : std::string_view(&c, 1);
  return out;
}

std::string_view first_words(const BlockCell& cell) {
  if (cell.blocks.empty()) return "";
  return cell.blocks[0].lines.empty() ? cell.blocks[0].label : cell.blocks[0].lines[0].text;
}

/// It has one cell; or it has no rolls or weights, and its cells hold tables or headings, or a list in a single row.
bool only_lays_out(const Block& table) {
  Figures first_column;
  std::size_t cells = 0;
  bool holds_more = false;
  for (const std::vector<BlockCell>& row : table.rows) {
    if (!row.empty()) first_column.add(first_words(row.front()));
    for (const BlockCell& cell : row) {
      cells += cell.blocks.empty() ? 0U : 1U;
      const std::string_view words = first_words(cell);
      if (&row == table.rows.data() && table.rows.size() > 1 && words.size() < 12 &&
          (heads_weights(words) || heads_rolls(words)))
        return false;
      holds_more = holds_more || std::ranges::any_of(cell.blocks, [&](const Block& block) {
                     return block.kind == Block::Kind::table || block.kind == Block::Kind::heading ||
                            (block.kind != Block::Kind::paragraph && table.rows.size() == 1);
                   });
    }
  }
  return cells < 2 || (holds_more && !(first_column.filled() > 1 && first_column.are_rolls()));
}

PlacedLine run_together(const PlacedLines& lines) {
  PlacedLine whole{"", lines.front().offset, std::ranges::all_of(lines, &PlacedLine::is_hidden)};
  for (const PlacedLine& line : lines)
    add_sentence(whole.text, line.is_hidden && !whole.is_hidden ? as_comment(line.text) : line.text);
  return whole;
}

/// With its bullet or number, and indented, as it would be typed in a note.
void add_item(const Block& item, PlacedLines& lines) {
  constexpr std::size_t deepest = 10;
  const std::size_t margin = 4 * std::min(item.level, deepest);
  for (std::size_t i = 0; i < item.lines.size(); ++i) {
    PlacedLine line = item.lines[i];
    const bool is_first = i == 0 && !item.label.empty();
    line.text.insert(0, is_first ? std::string(margin, ' ') + item.label + " " : std::string(margin + 4, ' '));
    line.is_part = item.level > 0 && is_first;
    lines.push_back(std::move(line));
  }
}

/// A column in which no cell starts is there only because the cells' edges do not line up.
void drop_unstarted(Grid& grid, const std::vector<bool>& starts) {
  if (std::ranges::all_of(starts, std::identity())) return;
  for (Grid::Line& line : grid.lines) {
    Grid::Line kept{{}, line.offset, line.after_gap};
    for (std::size_t column = 0; column < line.cells.size(); ++column) {
      if (starts[column]) kept.append(line, column);
    }
    line = std::move(kept);
  }
}

}  // namespace

void RunJoiner::add(std::string_view text, Look look, std::size_t offset) {
  if (!std::exchange(is_open_, true)) lines_.push_back({{}, offset});
  std::vector<Run>& runs = lines_.back().runs;
  if (runs.empty() || runs.back().look.is_hidden != look.is_hidden || runs.back().look.is_bold != look.is_bold)
    runs.push_back({"", look});
  runs.back().text += replaced(look.is_raised ? raised(text) : std::string(text), "\u00A0", " ");
  has_words_ = has_words_ || !trim(text).empty();
}

PlacedLine RunJoiner::placed(const Line& line) {
  PlacedLine placed{"", line.offset, true};
  std::size_t plain = 0;
  std::size_t bold = 0;
  for (const Run& run : line.runs) {
    if (trim(run.text).empty()) continue;
    placed.is_hidden = placed.is_hidden && run.look.is_hidden;
    if (run.look.is_bold && plain == 0) ++bold;
    if (!run.look.is_bold && trim(run.text) != ":") ++plain;
  }
  if (bold > 0) placed.bold = plain == 0 ? PlacedLine::Bold::whole : PlacedLine::Bold::start;
  for (const Run& run : line.runs) {
    const bool is_aside = run.look.is_hidden && !placed.is_hidden;
    if (!is_aside || !trim(run.text).empty()) placed.text += is_aside ? as_comment(run.text) : run.text;
  }
  return placed;
}

PlacedLines RunJoiner::take(bool keeps_spaces) {
  PlacedLines lines;
  for (const Line& each : std::exchange(*this, {}).lines_) {
    PlacedLine line = placed(each);
    if (!keeps_spaces) line.text = trim(line.text);
    line.is_hidden = line.is_hidden && !trim(line.text).empty();
    if (keeps_spaces || !line.text.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

void BlockFeeder::feed(std::span<const Block> blocks) {
  PlacedLines list;
  for (const Block& block : blocks) {
    if (block.kind != Block::Kind::item || block.starts_list) document_->list(std::exchange(list, {}));
    if (block.kind == Block::Kind::table && only_lays_out(block)) {
      for (const std::vector<BlockCell>& row : block.rows) {
        for (const BlockCell& cell : row) feed(cell.blocks);
      }
      continue;
    }
    if (block.kind != Block::Kind::table && block.lines.empty()) continue;
    switch (block.kind) {
      case Block::Kind::paragraph: feed_paragraph(block.lines); break;
      case Block::Kind::heading: document_->heading(run_together(block.lines), block.level); break;
      case Block::Kind::caption: document_->caption(run_together(block.lines)); break;
      case Block::Kind::item: add_item(block, list); break;
      case Block::Kind::preformatted: document_->preformatted(block.lines); break;
      case Block::Kind::table: document_->table(grid_of(block)); break;
    }
  }
  document_->list(std::move(list));
}

void BlockFeeder::feed_paragraph(const PlacedLines& lines) {
  PlacedLines prose;
  for (const PlacedLine& line : lines) {
    // Two lines that are pasted into HTML run together.
    const std::size_t second = line.text.starts_with("Dice:") ? line.text.find(" Columns:") : std::string::npos;
    auto setting = setting_in(std::string_view(line.text).substr(0, second), line.offset);
    if (!setting) prose.push_back(line);
    if (!setting) continue;
    document_->paragraph(std::exchange(prose, {}));
    setting->is_hidden = line.is_hidden;
    document_->setting(std::move(*setting));
    if (second != std::string::npos) feed_paragraph({{line.text.substr(second + 1), line.offset, line.is_hidden}});
  }
  document_->paragraph(std::move(prose));
}

PlacedLines BlockFeeder::lines_of(std::span<const Block> blocks) {
  PlacedLines lines;
  for (const Block& block : blocks) {
    const std::size_t first = lines.size();
    lines.insert(lines.end(), block.lines.begin(), block.lines.end());
    // An empty cell that numbers itself is a roll.
    if (!block.label.empty() && block.lines.empty() && block.label != "-") lines.push_back({block.label});
    if (!block.label.empty() && !block.lines.empty()) lines[first].text.insert(0, block.label + " ");
    if (block.kind != Block::Kind::table) continue;
    if (only_lays_out(block)) {
      for (const std::vector<BlockCell>& row : block.rows) {
        for (const BlockCell& cell : row) std::ranges::move(lines_of(cell.blocks), std::back_inserter(lines));
      }
      continue;
    }
    Faults unheeded;
    for (GridTable& inner : read_grid(grid_of(block), {}, {}, unheeded)) {
      cover_tables({&inner.table, 1}, {});
      if (!inner.table.rows.empty()) lines.push_back({as_words(as_parts(inner.table))});
    }
  }
  return lines;
}

std::pair<std::string, bool> BlockFeeder::words_of(const BlockCell& cell) {
  const PlacedLines lines = lines_of(cell.blocks);
  const bool is_hidden = cell.is_hidden || (!lines.empty() && std::ranges::all_of(lines, &PlacedLine::is_hidden));
  std::string words;
  for (const PlacedLine& line : lines) {
    const bool is_aside = line.is_hidden && !is_hidden;
    extend(words, is_aside ? "" : "\n", is_aside ? as_comment(line.text) : line.text);
  }
  return {std::move(words), is_hidden};
}

/// A merged cell counts in every place that it covers, unless it is a title.
Grid BlockFeeder::grid_of(const Block& table) {
  Grid grid{.is_hidden = table.is_hidden};
  std::vector<std::size_t> covered_to;  // for each column, the first row that no cell above reaches
  std::vector<bool> starts;
  for (const std::vector<BlockCell>& row : table.rows) {
    const std::size_t number = grid.lines.size();
    Grid::Line line{{}, row.empty() ? (number > 0 ? grid.lines.back().offset : 0) : row.front().offset};
    const auto count = [&](std::size_t bytes) {
      keep_within(limits::table_cells, ++cells_);
      keep_within(limits::document_text, bytes_ += bytes);
    };
    const auto take_from_above = [&] {
      line.append(grid.lines.back(), line.cells.size());
      count(line.cells.back().size());
    };
    for (const BlockCell& cell : row) {
      while (line.cells.size() < covered_to.size() && covered_to[line.cells.size()] > number) take_from_above();
      const auto [words, is_hidden] = words_of(cell);
      const std::size_t first = line.cells.size();
      const bool is_title = row.size() == 1 && first == 0 && cell.across > 1 && cell.down == 1;
      line.after_gap = is_title;
      for (std::size_t column = first; column < first + (is_title ? 1 : cell.across); ++column) {
        covered_to.resize(std::max(covered_to.size(), column + 1));
        starts.resize(covered_to.size());
        starts[column] = starts[column] || column == first;
        covered_to[column] = number + cell.down;
        if (cell.is_as_above && number > 0) take_from_above();
        if (cell.is_as_above && number > 0) continue;
        count(words.size());
        line.cells.push_back(words);
        if (is_hidden) line.hide(column);
      }
    }
    for (std::size_t column = line.cells.size(); column < covered_to.size(); ++column) {
      count(0);
      covered_to[column] > number ? take_from_above() : static_cast<void>(line.cells.emplace_back());
    }
    grid.lines.push_back(std::move(line));
    keep_within(limits::file_rows, grid.lines.size());
  }
  drop_unstarted(grid, starts);
  // Otherwise the header is told from titles and rows as it is in a spreadsheet.
  const auto is_header = [&](std::size_t row) {
    return row < table.rows.size() && std::ranges::all_of(table.rows[row], &BlockCell::is_heading);
  };
  if (is_header(0) && !is_header(1) && std::ranges::none_of(grid.lines, &Grid::Line::after_gap))
    grid.kind = Grid::Kind::markdown;
  return grid;
}

}  // namespace murphy
