#include "layout.hpp"

#include <algorithm>

#include "cells.hpp"
#include "headings.hpp"
#include "murphy/expr/parse.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

class Surveyor {
 public:
  Surveyor(const Chart& chart, bool has_dice) : chart_(&chart), has_dice_(has_dice) {
    for (std::size_t column = 0; column < chart.width; ++column) {
      figures_.push_back(chart.figures_down(column));
      if (!is_only_secret(column)) layout_.results.push_back(column);
    }
  }

  Layout survey() {
    if (!chart_->pair_of_dice.empty()) {
      layout_.rolls = {0};
    } else if (chart_->width > 1) {
      find_chances();
    }
    layout_.results.clear();
    for (std::size_t column = 0; column < chart_->width; ++column) {
      const bool only_names_dice = column == layout_.names_dice && !says_more_than_dice(column);
      if (column == layout_.weight || std::ranges::count(layout_.rolls, column) > 0 || only_names_dice) continue;
      (chart_->is_secret(column) && !is_on_scale(column) ? layout_.secrets : layout_.results).push_back(column);
    }
    layout_.all_secret = layout_.results.empty() && !layout_.secrets.empty();
    if (layout_.all_secret) layout_.results = std::exchange(layout_.secrets, {});
    if (chart_->pair_of_dice.empty() && layout_.rolls.size() == 1) look_over_rolls(layout_.rolls.front());
    if (layout_.rolls.empty() && !layout_.weight) look_over_plain_rows();
    look_over_headings();
    return std::move(layout_);
  }

 private:
  [[nodiscard]] const std::string& heading(std::size_t column) const { return chart_->header[column]; }

  /// Figures under a mark are not taken for the chances, unless the heading says that they are: "Roll (secret)".
  [[nodiscard]] bool is_only_secret(std::size_t column) const {
    const bool gives_chances = (mentions_rolls(heading(column)) && figures_[column].are_rolls()) ||
                               (heads_weights(heading(column)) && figures_[column].are_weights());
    return !gives_chances && is_marked(heading(column), Label::column);
  }

  /// A hidden "2:1" must stay a column, with secret cells, or else that ratio would round down to the next.
  [[nodiscard]] bool is_on_scale(std::size_t column) const {
    return std::ranges::any_of(heading(column), is_digit) && std::ranges::none_of(heading(column), is_letter);
  }

  [[nodiscard]] bool says_more_than_dice(std::size_t column) const {
    return !heads_rolls(without_dice(heading(column))) &&
           std::ranges::any_of(without_dice(undecorated(heading(column))), is_letter);
  }

  template <class Test>
  [[nodiscard]] std::optional<std::size_t> first_where(Test test) const {
    const auto found = std::ranges::find_if(layout_.results, test);
    return found != layout_.results.end() ? std::optional(*found) : std::nullopt;
  }

  [[nodiscard]] std::string name_of(std::size_t column) const {
    return heading(column).empty() ? phrase("column {}", column + 1)
                                   : phrase("the column '{}'", shortened(undecorated(heading(column))));
  }

  void remark(std::string message, Severity severity) {
    layout_.faults.push_back({chart_->header_offset(), std::move(message), severity});
  }

  [[nodiscard]] bool has_ranges(std::size_t column) const {
    const Figures& own = figures_[column];
    return own.has_span() &&
           (own.run_on() || (own.has_date() && own.are_rolls() &&
                             (heading(column).empty() || mentions_rolls(heading(column)) || own.cells().size() > 1)));
  }

  /// 1, 2, 3 and so on: a die with a face for each row, or just the rows' numbers.
  [[nodiscard]] bool counts_rows(std::size_t column) const {
    return !figures_[column].has_span() && figures_[column].run_on_in_order();
  }

  /// Such as Points: single numbers that are spread out, under a heading that does not speak of dice.
  [[nodiscard]] bool has_figures_of_its_own(std::size_t column) const {
    const Figures& own = figures_[column];
    if (has_dice_ || may_head_rolls(heading(column)) || own.has_span() || own.run_on()) return false;
    const Ranges covered = own.covered();
    return covered.size() > 1 && !own.are_sets_of_faces() &&
           (heads_costs(heading(column)) || !starts_as_dice_do(covered.front()));
  }

  /// In "Pikes,1", "Bows,2" and so on, the numbers are weights. If they would fit a die, nobody can tell.
  bool weighs_or_counts(std::size_t column) {
    if (has_dice_ || !heading(column).empty() || figures_[column].covered().front().low != 1) return false;
    if (figures_[column].fit_common_dice())
      remark(
          phrase("the numbers in {} have no heading. If they are weights, head them Weight; if rolls, with their dice",
                 name_of(column)),
          Severity::error);
    return true;
  }

  /// Each rule is tried only if those above it have found nothing.
  void find_chances() {
    auto rolls =
        first_where([&](std::size_t column) { return heads_rolls(heading(column)) && figures_[column].are_rolls(); });
    const auto weight =
        first_where([&](std::size_t column) { return heads_weights(heading(column)) && !has_ranges(column); });
    const bool starts_with_rolls =
        figures_[0].are_rolls() && weight != 0U && !is_only_secret(0) && !has_figures_of_its_own(0);
    if (!rolls && weight && weighs(*weight) &&
        (says_weight(heading(*weight)) || !starts_with_rolls ||
         (counts_rows(0) && !has_dice_ && !mentions_rolls(heading(0))))) {
      layout_.weight = weight;
      return;
    }
    const auto ranges = first_where([&](std::size_t column) { return has_ranges(column); });
    if (!rolls && starts_with_rolls &&
        (!ranges || *ranges == 0 || !counts_rows(0) || has_dice_ || mentions_rolls(heading(0))))
      rolls = 0;
    if (!rolls) rolls = ranges;
    if (!rolls)
      rolls =
          first_where([&](std::size_t column) { return mentions_rolls(heading(column)) && figures_[column].run_on(); });
    if (!rolls && counts_rows(chart_->width - 1) && figures_.back().are_rolls() && !weighs_or_counts(chart_->width - 1))
      rolls = chart_->width - 1;
    if (rolls) return take_rolls(*rolls);
    if (weight) layout_.weight = weight;
    if (!weight) find_unheaded_numbers();
    if (!layout_.weight && layout_.rolls.empty() && !has_dice_) find_shares();
    if (!layout_.weight) find_heading_of_dice();
    if (weight) layout_.purpose = Purpose::words;
  }

  [[nodiscard]] bool weighs(std::size_t column) const {
    return figures_[column].are_weights() || figures_[column].filled() == 0 ||
           (says_weight(heading(column)) && !chart_->header_is_certain);
  }

  /// With the first column of rolls go any others that are its equals.
  void take_rolls(std::size_t first) {
    const bool is_headed = heads_rolls(heading(first));
    const Ranges own = figures_[first].covered();
    for (const std::size_t column : layout_.results) {
      const Figures& other = figures_[column];
      const bool covers_same = other.are_all_ranges() && other.are_apart() && other.covered() == own &&
                               (other.has_span() || figures_[first].has_span());
      const bool could_be_rolled = has_ranges(column) || covers_same;
      const bool is_equal = !heading(column).empty() && !heading(first).empty() &&
                            (figures_[first].run_on() || covers_same) &&
                            (is_headed ? find_dice(undecorated(heading(column))) && (could_be_rolled || other.run_on())
                                       : could_be_rolled && !counts_rows(first));
      if (column == first || is_equal) {
        layout_.rolls.push_back(column);
      } else if (covers_same && other.has_span()) {
        remark(phrase("{} could be rolls too, but it is read as a result. To roll on either, head both with their dice",
                      name_of(column)),
               Severity::warning);
      }
    }
    const bool is_usual = is_headed || has_dice_ || (!chart_->turned && (first == 0 || first + 1 == chart_->width));
    const bool starts_high = !own.empty() && !starts_as_dice_do(own.front());
    if (!is_headed && !has_dice_ && (starts_high || (!is_usual && !figures_[first].fit_common_dice())))
      layout_.purpose = Purpose::doubtful_rolls;
  }

  /// "Pikes,5" is a name and a weight.
  void find_unheaded_numbers() {
    std::vector<std::size_t> columns;
    std::ranges::copy_if(layout_.results, std::back_inserter(columns), [&](std::size_t column) {
      // A cell that only a few rows have has been split off at a comma.
      const bool is_stray = chart_->has_header() && 2 * figures_[column].filled() <= chart_->body.size();
      return heading(column).empty() && !is_stray && (figures_[column].are_weights() || figures_[column].are_rolls());
    });
    if (columns.empty()) return;
    layout_.purpose = Purpose::words;
    if (columns.size() == 1 && figures_[columns[0]].are_weights()) {
      layout_.weight = columns[0];
    } else if (columns.size() == 1) {
      layout_.rolls = columns;
    } else {
      layout_.purpose = Purpose::figures;
      remark(
          "numbers stand in several columns with no heading. Add a line of headings, with Weight or the dice over the "
          "column that gives the chances",
          Severity::error);
    }
  }

  /// Percentages that make about 100 are weights, whatever their heading. Other chances may be results.
  void find_shares() {
    const auto are_shares = [&](std::size_t column) { return figures_[column].make_a_whole(); };
    const auto doubtful = first_where([&](std::size_t column) {
      return are_shares(column) || (mentions_chances(heading(column)) && figures_[column].are_weights());
    });
    if (std::ranges::count_if(layout_.results, are_shares) == 1) {
      layout_.weight = first_where(are_shares);
      layout_.purpose = Purpose::words;
    } else if (doubtful) {
      remark(phrase("{} may give the chance of each row. If it does, head it Weight; if not, add a column of rolls",
                    name_of(*doubtful)),
             Severity::error);
      layout_.purpose = Purpose::figures;
    }
  }

  /// A heading names dice, and yet its column has no rolls.
  void find_heading_of_dice() {
    const auto column = first_where([&](std::size_t each) { return heads_rolls(heading(each)); });
    if (!column) return;
    const auto holds_dice = [&](const Grid::Line& line) { return line[*column].empty() || find_dice(line[*column]); };
    if (figures_[*column].filled() > 0 && std::ranges::all_of(chart_->body, holds_dice)) return;
    if (figures_[*column].filled() == 0 || says_more_than_dice(*column)) {
      layout_.names_dice = column;
    } else {
      layout_.rolls = {*column};
      layout_.purpose = Purpose::words;
    }
  }

  void look_over_rolls(std::size_t column) {
    const Figures& rolls = figures_[column];
    layout_.rolls_are_names = rolls.are_sets_of_faces();
    const bool rises = std::ranges::is_sorted(rolls.cells(), {}, [](const Ranges& cell) { return cell.front().low; });
    if (heading(column).empty() && !has_dice_ && rolls.are_all_ranges() && !rolls.has_span() &&
        !layout_.rolls_are_names && (!rolls.are_apart() || (!rises && rolls.covered().size() > 1))) {
      remark(phrase("the numbers in {} have no heading, and do not run on as rolls do. If they are weights, head them "
                    "Weight; if rolls, with their dice",
                    name_of(column)),
             Severity::error);
    }
    const auto weight =
        first_where([&](std::size_t each) { return heads_weights(heading(each)) && figures_[each].are_weights(); });
    const auto differs = [&](const Grid::Line& line) { return line[*weight] != chart_->body.front()[*weight]; };
    if (weight && counts_rows(column) && rolls.covered().front().low == 1 &&
        std::ranges::any_of(chart_->body, differs)) {
      remark(phrase("{} is read as a result, since {} gives the rolls. To roll by it, remove that one",
                    name_of(*weight), name_of(column)),
             Severity::warning);
    }
  }

  void look_over_plain_rows() {
    if (layout_.results.size() < 2 || layout_.names_dice || has_error(layout_.faults)) return;
    const bool has_figures = first_where([&](std::size_t column) { return figures_[column].are_rolls(); }).has_value();
    if (const auto count = first_where(
            [&](std::size_t column) { return may_head_weights(heading(column)) && figures_[column].filled() > 0; }))
      remark(phrase("{} is read as a result, so the rows are equally likely. If it gives their chances, head it Weight",
                    name_of(*count)),
             Severity::warning);
    if (!has_dice_) layout_.purpose = has_figures ? Purpose::figures : Purpose::words;
    if (figures_across(chart_->header, 1).run_on_in_order()) {
      remark(
          "these headings are read as names of columns. If they are rolls, name their dice in a title or the first "
          "cell",
          Severity::warning);
    } else if (!chart_->header_is_certain) {
      const auto is_word = [](const std::string& cell) {
        return std::ranges::any_of(cell.substr(0, 1), is_letter) && std::ranges::none_of(cell, is_digit) &&
               !is_among(lower(cell), {"nan", "inf", "n/a"});
      };
      const bool is_likely = (has_figures && std::ranges::all_of(chart_->header.cells, is_word)) ||
                             !layout_.secrets.empty() || std::ranges::any_of(chart_->header.cells, is_generic_heading);
      remark("no column holds rolls, so this line is read as the headings",
             is_likely ? Severity::note : Severity::warning);
    }
  }

  /// The heading "1-2" of a chart's column is as likely to become a date as a roll is.
  void look_over_headings() {
    const Figures top = figures_across(chart_->header, 1);
    if (layout_.rolls.empty() || !top.has_date()) return;
    const auto date = first_where([&](std::size_t column) {
      const std::string& text = heading(column);
      return looks_like_date(text) && !contains(text, ":") && !contains(text, " ") &&
             (text.size() > 5 || std::ranges::any_of(text, is_letter)) && !parse_ranges(text);
    });
    if (date) {
      remark(phrase("the heading '{}' is a date: a spreadsheet has turned a range into one. Format that line as text, "
                    "and type the range again",
                    heading(*date)),
             top.cells().empty() ? Severity::warning : Severity::error);
    }
  }

  const Chart* chart_;
  bool has_dice_;
  std::vector<Figures> figures_;
  Layout layout_;
};

}  // namespace

Layout layout_of(const Chart& chart, bool has_dice) {
  return Surveyor(chart, has_dice).survey();
}

}  // namespace murphy
