#include "grid.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "cells.hpp"
#include "event_columns.hpp"
#include "event_rows.hpp"
#include "flags.hpp"
#include "headings.hpp"
#include "layout.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/expr/reach.hpp"
#include "murphy/expr/template.hpp"
#include "reshape.hpp"
#include "rule_phrases.hpp"
#include "secrecy.hpp"
#include "settings.hpp"
#include "weights.hpp"

namespace murphy {
namespace {

using Line = Grid::Line;

/// Makes the rows of one chart, once its layout is known.
class RowMaker {
 public:
  RowMaker(Chart& chart, const Grid& grid, const EventContext& context)
      : chart_(&chart), grid_(&grid), events_(take_event_columns(chart, context)) {
    table_.has_events = context.has_settings || !events_.headings.empty();
    table_.awaits_names = events_.awaits_names;
  }

  GridTable make(Faults& remarks) {
    table_.offset = chart_->offset();
    table_.reading.faults = chart_->faults;
    const std::string titles = take_titles();
    const std::string general_dice =
        dice_in({table_.title, table_.help, titles, grid_->kind == Grid::Kind::sheet ? grid_->name : ""});
    layout_ = layout_of(*chart_, !general_dice.empty());
    layout_.faults.insert(layout_.faults.end(), events_.faults.begin(), events_.faults.end());
    for (Fault& fault : layout_.faults)
      (fault.severity == Severity::note ? remarks : table_.reading.faults).push_back(std::move(fault));
    for (const std::size_t column : layout_.results) table_.columns.push_back(heading(column));
    if (layout_.rolls_are_names) table_.keys = ImportedTable::Keys::names;
    if (is_deck()) table_.keys = ImportedTable::Keys::cards;
    if (!layout_.weight && table_.keys == ImportedTable::Keys::rolls) name_dice(general_dice);

    for (const Line& line : chart_->body) {
      if (line.filled() == 1 && is_banner(trim(join(line.cells, ""))))
        table_.titles.push_back({join(line.cells, ""), line.offset});
    }
    for (const Line& line : without_footnotes()) add_row(line);
    if (layout_.weight) settle_weights();
    refuse_empty_results();
    table_.secret =
        table_.secret || layout_.all_secret || grid_->is_hidden || has_mark_in_corner() || events_.has_secret_cards;
    note_secret_columns();
    table_.reading.turned = chart_->turned;
    table_.reading.doubtful = layout_.purpose == Purpose::doubtful_rolls;
    table_.reading.account = account();
    return {std::move(table_), layout_.purpose};
  }

 private:
  [[nodiscard]] bool is_deck() const { return !events_.card_heading.empty() && layout_.rolls.empty(); }

  [[nodiscard]] std::string heading(std::size_t column) const {
    return without_public(replaced(undecorated(chart_->header[column]), "\n", " "));
  }

  /// The heading of the rolls is often the table's title too, and so is a heading that stands alone.
  [[nodiscard]] bool has_mark_in_corner() const {
    if (chart_->header.filled() == 1) return is_marked(chart_->header[0], Label::title);
    return !layout_.rolls.empty() && layout_.rolls.front() == 0 && is_marked(chart_->header[0], Label::sentence);
  }

  void note_secret_columns() {
    std::vector<std::size_t> chances = layout_.rolls;
    if (layout_.weight) chances.push_back(*layout_.weight);
    std::erase_if(chances, [&](std::size_t column) { return !chart_->is_secret(column); });
    table_.reading.secret_chances = !chances.empty();
    chances.insert(chances.end(), layout_.secrets.begin(), layout_.secrets.end());
    for (const std::size_t column : chances)
      table_.reading.secret_columns.push_back(heading(column).empty() ? std::to_string(column + 1)
                                                                      : phrase("'{}'", heading(column)));
    std::ranges::copy(events_.secret_headings, std::back_inserter(table_.reading.secret_columns));
  }

  /// Gives the words in them that are hidden, which may still name the dice.
  std::string take_titles() {
    table_.title = grid_->title;
    std::string hidden;
    for (const Line& line : chart_->titles) {
      Words shown = line.cells;
      for (std::size_t column = 0; column < shown.size(); ++column) {
        if (line.hides(column)) add_sentence(hidden, std::exchange(shown[column], {}));
      }
      add_title_line(table_, without_comments(trim(join(shown, " "))).open);
      Words cells = line.cells;
      std::erase(cells, "");
      if (!cells.empty()) table_.titles.push_back({join(cells, " - "), chart_->offset()});
    }
    return hidden;
  }

  /// From the first of these texts that names any.
  std::string dice_in(std::initializer_list<std::string> texts) try {
    for (const std::string& text : texts) {
      if (std::string dice = dice_named_in(text); !dice.empty()) return dice;
    }
    return "";
  } catch (const UnplacedError& error) {
    table_.refuse(chart_->header_offset(), error.what());
    return "";
  }

  /// "Roll 2d6." above a table is taken at its word if the rows end where those dice do.
  std::string dice_in_prose(const Ranges& covered) {
    const std::string prose = lower(undecorated(grid_->prose));
    const std::string_view rest =
        std::string_view(prose).substr(std::min({prose.rfind("roll "), prose.rfind("throw "), prose.size()}));
    const auto dice = find_dice(rest.substr(0, 30));
    const auto totals = dice && !contains(rest, " times") ? reach(parse_dice(dice->dice).expr) : std::nullopt;
    if (!totals || covered.empty()) return "";
    if (difference(*totals, covered).empty() &&
        (covered.back().high == totals->back().high || covered.back().high == Range::open_high))
      return dice->dice;
    if (covered.back().high > totals->back().high)
      table_.reading.misleading_rows = phrase("they go further than the {} spoken of above it", dice->dice);
    return "";
  }

  void name_dice(const std::string& general_dice) {
    if (!chart_->pair_of_dice.empty()) return table_.dice.push_back(chart_->pair_of_dice);
    // Where a chart has been turned, the dice may be in its corner.
    const std::string corner = chart_->turned ? chart_->header[0] : "";
    for (const std::size_t column : layout_.rolls) {
      table_.dice.push_back(dice_in({chart_->header[column], corner, general_dice}));
      if (table_.dice.back().empty() && !grid_->prose.empty())
        table_.dice.back() = dice_in_prose(chart_->figures_down(column).covered());
      if (table_.dice.back().empty() && layout_.rolls.size() == 1 && contains(lower(heading(column)), "modified"))
        table_.reading.misleading_rows = "they are modified rolls";
      if (layout_.rolls.size() < 2) continue;
      const std::string name(trim(replaced(without_dice(heading(column)), "( )", "")));
      table_.roll_columns.push_back(std::ranges::any_of(name, is_letter) ? name : heading(column));
      if (std::ranges::count(table_.roll_columns, table_.roll_columns.back()) > 1)
        table_.refuse(chart_->header.offset,
                      phrase("two columns of rolls are headed '{}'. Give each a name of its own", heading(column)));
    }
    if (!layout_.rolls.empty()) return;
    const auto column = chart_->width == 1 ? std::optional<std::size_t>(0) : layout_.names_dice;
    table_.dice.push_back(dice_in({column ? chart_->header[*column] : "", general_dice}));
  }

  /// Lines of prose under a table are help, if they are set apart from it or look like footnotes.
  std::span<const Line> without_footnotes() {
    std::span<const Line> rows = chart_->body;
    const auto is_prose = [](const Line& line) { return line.cells.size() == 1 && !looks_like_roll(roll_in(line[0])); };
    auto first = std::find_if_not(rows.rbegin(), rows.rend(), is_prose).base();
    first = std::find_if(first, rows.end(), [&](const Line& line) {
      return is_footnote(line[0]) || (line.after_gap && (!layout_.rolls.empty() || layout_.weight));
    });
    if (first == rows.begin() || chart_->width == 1) return rows;
    for (auto line = first; line != rows.end(); ++line) {
      if (!line->hides(0)) add_footnote(table_, (*line)[0]);
    }
    return {rows.begin(), first};
  }

  void add_row(const Line& line) {
    const bool is_remark = line.cells.size() == 1 && line[0].starts_with('#');
    if (layout_.weight && (is_remark || (line[0].size() < 12 && is_among(slug(line[0]), {"subtotal", "sub-total"}))))
      return;
    ImportedRow& row = table_.rows.emplace_back();
    row.offset = line.offset;
    const std::size_t headed = chart_->header.cells.size();
    const bool needs_no_heading = headed < 2 || (layout_.rolls == std::vector<std::size_t>{0} && headed == 1) ||
                                  grid_->kind != Grid::Kind::separated;
    const auto is_unheaded = [&](std::size_t column) { return column >= headed && !line[column].empty(); };
    if (!needs_no_heading && std::ranges::any_of(layout_.results, is_unheaded)) {
      table_.refuse(line.offset, phrase("this row has {} cells but the header has {}. Put a cell that holds the "
                                        "separator in double quotes, or give the extra column a heading",
                                        line.cells.size(), headed));
    }
    take_words(line, row);
    const auto index = static_cast<std::size_t>(&line - chart_->body.data());
    if (!events_.cells.empty()) add_rule(std::move(events_.cells[index]), row, table_);
    if (is_deck()) row.rolls = {events_.cards[index]};
    if (layout_.weight) take_weight(line);
  }

  void take_words(const Line& line, ImportedRow& row) {
    row.is_secret = line.hides_all();
    Words secrets;
    for (const std::size_t column : layout_.rolls) {
      row.rolls.push_back(roll_in(line[column]));
      secrets.push_back(without_comments(line[column]).secret);
    }
    for (const std::size_t column : layout_.results) {
      const bool is_hidden = !row.is_secret && !layout_.all_secret && !line[column].empty() &&
                             (line.hides(column) || chart_->header.hides(column));
      const std::string label = is_hidden && layout_.results.size() > 1 ? heading(column) : "";
      row.cells.push_back(escape_braces(is_hidden ? as_comment(label + (label.empty() ? "" : ": ") + line[column])
                                                  : unguarded(line[column])));
    }
    for (const std::size_t column : layout_.secrets) {
      const Prose cell = without_comments(unguarded(line[column]));
      secrets.insert(secrets.end(), {cell.open, cell.secret});
    }
    std::erase(secrets, "");
    row.secret = escape_braces(join(secrets, " "));
    // A mark on an event's title hides all of the event.
    if (table_.has_events && !row.cells.empty() && secret_start(row.cells[0]) == 0U) {
      row.is_secret = true;
      row.cells[0] = without_marks(row.cells[0]);
    }
    comments_.take_out(row, table_);
    if (row.cells.size() == 1) set_single_result(row, std::string(row.cells[0]));
  }

  void take_weight(const Line& line) {
    const std::string cell = undecorated(without_comments(line[*layout_.weight]).open);
    const auto weight = cell.empty() ? Weight() : parse_weight(cell);
    weights_.push_back(weight.value_or(Weight()));
    if (weight && weight->form == Weight::Form::plain && contains(heading(*layout_.weight), "%"))
      weights_.back().form = Weight::Form::percent;
    if (cell.empty() && !first_unweighed_) first_unweighed_ = line.offset;
    if (cell.empty() && (line.after_gap || (&line == chart_->body.data() && line.cells.size() == 1)))
      table_.refuse(line.offset,
                    "this line has no weight. If it is a result, give it one; if a heading, start it with #");
    if (!weight)
      table_.refuse(
          line.offset,
          phrase("cannot read the weight '{}': write it like 3, 0.5, 25% or 1/6, or give the column another heading",
                 shortened(cell)));
  }

  void settle_weights() {
    auto& rows = table_.rows;
    if (!agree_on_percentages(weights_))
      table_.refuse(chart_->header_offset(),
                    "some of these chances are percentages, and some are bare decimals. Write them all alike");
    if (first_unweighed_ && weights_.front().form == Weight::Form::percent && table_.reading.faults.empty())
      table_.refuse(*first_unweighed_, "this row has no chance written. Give it one, or write 0% to leave it out");
    // A spreadsheet often has the sum of its weights under them.
    const auto labels_sum = [](const std::string& cell) { return slug(cell).empty() || says_total(cell); };
    double others = 0;
    for (std::size_t i = 0; i + 1 < rows.size(); ++i) others += weights_[i].value();
    if (rows.size() > 1 && std::abs(weights_.back().value() - others) <= others / 1000 &&
        std::ranges::all_of(rows.back().cells, labels_sum) &&
        (rows.size() > 2 || !join(rows.back().cells, "").empty())) {
      rows.pop_back();
      weights_.pop_back();
    }
    const std::vector<std::int64_t> wholes = whole_weights(weights_);
    double whole = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i].weight = wholes[i];
      whole += weights_[i].share();
    }
    const double error = std::abs(whole - 1);
    if (rows.empty() || std::ranges::count(weights_, Weight::Form::plain, &Weight::form) > 0 || error <= 0.02) return;
    // Rounding explains a few points, and no more.
    if (error < 0.051)
      return table_.warn(chart_->header_offset(),
                         phrase("these chances add up to {:.4g}%, so they are scaled to make 100%", 100 * whole));
    table_.refuse(chart_->header_offset(),
                  phrase("these chances add up to {:.4g}%. Make them 100%, with a row for the rest if that is a result "
                         "too; or write them as plain numbers headed Weight",
                         100 * whole));
  }

  void refuse_empty_results() {
    const auto is_blank = std::mem_fn(&ImportedRow::is_blank);
    const auto& rows = table_.rows;
    const auto first = std::ranges::find_if(std::ranges::find_if_not(rows, is_blank), rows.end(), is_blank);
    if (first == rows.end()) return;
    table_.refuse(first->offset, phrase("{} no result, as when merged cells are saved as text. Fill each in, with a "
                                        "dash if nothing happens, or roll on the workbook itself",
                                        counted(std::count_if(first, rows.end(), is_blank), "row from here on has",
                                                "rows from here on have")));
  }

  [[nodiscard]] std::string names_of(std::span<const std::size_t> columns) const {
    Words names;
    for (const std::size_t column : columns)
      names.push_back(heading(column).empty() ? phrase("column {}", column + 1) : phrase("'{}'", heading(column)));
    return shortened(listed(names), 400);
  }

  [[nodiscard]] std::string account() const {
    Words parts;
    if (!chart_->titles.empty())
      parts.push_back(counted(std::ssize(chart_->titles), "line of title", "lines of title"));
    if (!chart_->how.empty()) parts.push_back(chart_->how);
    if (!layout_.rolls.empty())
      parts.push_back(
          phrase("{} in {}", layout_.rolls_are_names ? "faces to look up" : "rolls", names_of(layout_.rolls)));
    if (layout_.weight) parts.push_back("weights in " + names_of({&*layout_.weight, 1}));
    if (is_deck()) parts.push_back(phrase("cards in '{}'", events_.card_heading));
    if (layout_.rolls.empty() && !layout_.weight && !is_deck()) parts.emplace_back("no column of rolls or weights");
    if (!layout_.results.empty()) parts.push_back("results in " + names_of(layout_.results));
    if (!layout_.secrets.empty()) parts.push_back("secrets in " + names_of(layout_.secrets));
    if (!events_.headings.empty()) parts.push_back("event columns " + listed(events_.headings));
    return join(parts, "; ");
  }

  const Chart* chart_;
  const Grid* grid_;
  EventColumns events_;
  Layout layout_;
  ImportedTable table_;
  CommentRemover comments_;
  std::vector<Weight> weights_;
  std::optional<std::size_t> first_unweighed_;
};

/// A single column is a list like any pasted one, but for perhaps a heading.
Imported read_one_column(std::span<const Line> lines, const Grid& grid, bool has_title) {
  const std::size_t start = lines.front().offset;
  std::string text;
  std::vector<std::size_t> hidden;
  for (const Line& line : lines) {
    std::string cell = replaced(line.cells.back(), "\n", " ");
    if (text.empty() && lines.size() > 1 &&
        (has_title || is_generic_heading(cell) || heads_secret_list(cell) || same_name(cell, grid.name)))
      cell += ':';
    if (line.after_gap && !text.empty()) text += '\n';
    // Spaces make up for lost quotes, so that each line starts where it does in the file.
    if (start + text.size() < line.offset) text.insert(text.size() - 1, line.offset - start - text.size(), ' ');
    if (line.hides_all()) hidden.push_back(start + text.size());
    text.append(cell) += '\n';
  }
  return read_text({text, start, [&](std::size_t offset) { return std::ranges::binary_search(hidden, offset); }});
}

std::vector<GridTable> read_part(FilePart<Line> part, const Grid& grid, Faults& remarks, const Words* names) {
  const bool is_markdown = grid.kind == Grid::Kind::markdown;
  std::vector<GridTable> tables;
  auto blocks = blocks_in(std::move(part.lines), grid.kind);
  for (std::vector<Line>& block : blocks) {
    const auto is_alone = [&](const Line& line) {
      return line.filled() == 1 && (line.cells.size() == block.back().cells.size() || &line == block.data());
    };
    if (!is_markdown && std::ranges::all_of(block, is_alone)) {
      Imported list = read_one_column(block, grid, blocks.size() > 1 || part.titles > 0);
      for (ImportedTable& table : list.tables) tables.push_back({std::move(table)});
      std::ranges::move(list.remarks, std::back_inserter(remarks));
      continue;
    }
    Chart whole = chart_of(std::move(block), is_markdown);
    std::string title = grid.title;
    for (const Line& line : whole.titles) title += " " + join(line.cells, " ");
    if (grid.kind == Grid::Kind::sheet) title += " " + grid.name;
    const bool has_footer =
        whole.body.size() > 1 && whole.body.back().filled() == 1 && is_footer(whole.body.back().cells.back());
    const Line footer = has_footer ? whole.body.back() : Line();
    if (has_footer) whole.body.pop_back();
    for (Chart& chart : reshaped(std::move(whole), title)) {
      hide_flagged_rows(chart);
      const EventContext context{tables.empty() && !part.settings.empty(), names};
      ImportedTable& table = tables.emplace_back(RowMaker(chart, grid, context).make(remarks)).table;
      table.secret = table.secret || has_footer;
    }
    // It may as well be meant for the table that follows.
    if (has_footer) tables.back().table.titles.push_back({footer.cells.back(), footer.offset});
  }
  if (!tables.empty()) apply_settings(std::move(part.settings), tables.front().table);
  return tables;
}

}  // namespace

std::vector<GridTable> read_grid(Grid grid, Faults& remarks, const Words* names) {
  keep_within(limits::file_rows, grid.lines.size());
  if (grid.kind == Grid::Kind::markdown || !grid.settings.empty())
    return read_part({std::move(grid.settings), std::move(grid.lines)}, grid, remarks, names);
  std::vector<GridTable> tables;
  for (FilePart<Line>& part : parts_by_settings(std::move(grid.lines), remarks))
    std::ranges::move(read_part(std::move(part), grid, remarks, names), std::back_inserter(tables));
  return tables;
}

}  // namespace murphy
