#include "reshape.hpp"

#include <algorithm>
#include <numeric>

#include "cells.hpp"
#include "event_columns.hpp"
#include "headings.hpp"
#include "murphy/chance/pool.hpp"
#include "secrecy.hpp"
#include "weights.hpp"

namespace murphy {
namespace {

using Line = Grid::Line;

void note_how(Chart& chart, std::string_view how) {
  extend(chart.how, "; ", how);
}

std::vector<std::size_t> columns_from(std::size_t first, std::size_t end) {
  std::vector<std::size_t> columns(end - first);
  std::iota(columns.begin(), columns.end(), first);
  return columns;
}

void remove_column(Chart& chart, std::size_t column) {
  auto others = columns_from(0, chart.width);
  std::erase(others, column);
  chart = chart.with_columns(others);
}

bool fits_dice(const Figures& figures, const std::string& title) {
  const Ranges totals = totals_named_in(title);
  return !totals.empty() && difference(totals, figures.covered()).empty();
}

/// The headings are rolls, and the first column is not.
bool has_rolls_on_top(const Chart& chart, const std::string& title) {
  const std::size_t from = looks_like_roll(roll_in(chart.header[0])) ? 0 : 1;
  const Figures top = figures_across(chart.header, from);
  if (chart.body.empty() || top.filled() < 2 || !(top.are_all_ranges() || (top.has_date() && top.are_rolls())))
    return false;
  const Figures side = chart.figures_down(0);
  if (heads_rolls(chart.header[0])) return !side.are_rolls();
  if (!top.run_on() && !top.has_date()) return false;
  if (side.run_on()) return fits_dice(top, title) && !fits_dice(side, title);
  return top.has_span() || top.fit_common_dice() || fits_dice(top, title) || mentions_rolls(chart.header[0]);
}

/// The headings are results, and each line has its own rolls for them.
bool has_rolls_along_lines(const Chart& chart) {
  if (!chart.has_header() || chart.body.empty() || std::ranges::any_of(chart.header.cells, heads_rolls) ||
      figures_across(chart.header, 1).are_rolls())
    return false;
  const std::size_t from = chart.body.size() == 1 && looks_like_roll(roll_in(chart.body[0][0])) ? 0 : 1;
  const auto runs_on = [&](const Line& line) {
    const Figures along = figures_across(line, from);
    return along.are_all_ranges() && (along.run_on() || along.fit_common_dice());
  };
  const auto has_span = [&](const Line& line) { return figures_across(line, from).has_span(); };
  return std::ranges::all_of(chart.body, runs_on) && std::ranges::any_of(chart.body, has_span) &&
         !chart.figures_down(from).run_on();
}

void turn(Chart& chart) {
  std::vector<Line> lines(chart.width, Line{{}, chart.header.offset});
  for (std::size_t column = 0; column < chart.width; ++column) {
    lines[column].append(chart.header, column);
    for (const Line& line : chart.body) lines[column].append(line, column);
    if (column > 0 && (chart.header.hides(column) || is_banner(chart.header[column]))) lines[column].hide_all();
  }
  const bool has_labels = std::ranges::none_of(std::span(lines[0].cells).first(2), [&](const auto& cell) {
    return looks_like_roll(roll_in(cell)) && (&cell == lines[0].cells.data() || chart.body.size() == 1);
  });
  chart.width = chart.body.size() + 1;
  chart.set_header(has_labels ? lines.front() : Line{{}, chart.header.offset});
  chart.body.assign(lines.begin() + (has_labels ? 1 : 0), lines.end());
  chart.turned = chart.header_is_certain = true;
  note_how(chart, "its rolls run across");
}

/// The columns headed "Min" and "Max", wherever they stand.
std::optional<std::pair<std::size_t, std::size_t>> ends_in(const Line& header) {
  const auto is_low = [](const std::string& heading) { return head_both_ends(heading, "max"); };
  const auto is_high = [](const std::string& heading) { return head_both_ends("min", heading); };
  const auto low = static_cast<std::size_t>(std::ranges::find_if(header.cells, is_low) - header.cells.begin());
  const auto high = static_cast<std::size_t>(std::ranges::find_if(header.cells, is_high) - header.cells.begin());
  return std::max(low, high) < header.cells.size() ? std::optional(std::pair(low, high)) : std::nullopt;
}

/// They become one range, unless they are results, such as the least and the most damage.
void join_ends(Chart& chart) {
  if (const auto ends = ends_in(chart.header)) {
    const auto [low, high] = *ends;
    const std::string first = chart.header[low];
    const std::string second = chart.header[high];
    Words ranges;
    Figures figures;
    for (const Line& line : chart.body) {
      const std::string from = roll_in(line[low]);
      const std::string to = roll_in(line[high]);
      const bool is_last = &line == &chart.body.back();
      if (from.empty() || to.empty()) {
        ranges.push_back(from + to + (to.empty() && is_last && !from.empty() ? "+" : ""));
      } else {
        ranges.push_back(from == to ? from : phrase("{} to {}", from, to));
      }
      figures.add(ranges.back());
    }
    const bool has_other_chances = chart.figures_down(0).run_on() && low != 0 && high != 0;
    const bool could_be_rolls =
        figures.are_apart() && !has_other_chances && std::ranges::none_of(chart.header.cells, [](const auto& heading) {
          return heads_rolls(heading) || heads_weights(heading);
        });
    if (!figures.run_on() && !mentions_rolls(first) && !could_be_rolls) {
      if (low == 0)
        chart.faults.push_back({chart.header.offset, phrase("'{}' and '{}' overlap from row to row. If they are rolls, "
                                                            "mend them; if results, give them other headings",
                                                            first, second)});
      return;
    }
    note_how(chart, phrase("'{}' and '{}' are one range", first, second));
    const auto dice = find_dice(first + " " + second);
    chart.header.cells[low] = dice ? dice->dice : "Roll";
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      chart.body[i].cells.resize(std::max(chart.body[i].cells.size(), low + 1));
      chart.body[i].cells[low] = std::move(ranges[i]);
    }
    remove_column(chart, high);
  }
}

struct Dealt {
  Words rolls;
  std::int64_t sides = 0;
};

/// Whole percentages that make 100 or are cumulative, or else whole weights, as the rolls of one die.
std::optional<Dealt> as_rolls(const Chart& chart, std::size_t column, bool are_weights) {
  const bool is_cumulative = contains(lower(chart.header[column]), "cumul");
  Dealt dealt;
  for (const Line& line : chart.body) {
    const std::string cell = roll_in(line[column]);
    const auto weight = cell.empty() ? Weight{0} : parse_weight(cell);
    const bool is_chance = is_cumulative || cell.empty() || cell.ends_with('%') || are_weights;
    if (!weight || weight->bottom != 1 || !is_chance) return std::nullopt;
    const std::int64_t next = is_cumulative ? weight->top : dealt.sides + weight->top;
    if (next < dealt.sides || limits::sides.exceeded_by(next)) return std::nullopt;
    dealt.rolls.push_back(next > dealt.sides ? to_text({{dealt.sides + 1, next}}) : "");
    dealt.sides = next;
  }
  const bool has_percent_sign = !chart.body.empty() && chart.body.front()[column].ends_with('%');
  return dealt.sides == 100 || (are_weights && dealt.sides > 0 && !has_percent_sign) ? std::optional(dealt)
                                                                                     : std::nullopt;
}

/// Each season, say, has a column of percentages or of weights.
void make_rolls_of_chances(Chart& chart) {
  const auto says_chances = [](const std::string& heading) {
    return heads_rolls(heading) || (heads_weights(heading) && !contains(lower(heading), "cumul"));
  };
  if (!chart.has_header() || std::ranges::any_of(chart.header.cells, says_chances) || chart.figures_down(0).run_on())
    return;
  const bool has_several = std::ranges::count_if(chart.header.cells, mentions_weights) > 1;
  for (std::size_t column = 0; column < chart.header.cells.size(); ++column) {
    const std::string heading = chart.header[column];
    auto dealt = heading.empty() ? std::nullopt : as_rolls(chart, column, has_several && mentions_weights(heading));
    if (!dealt) continue;
    const std::string die = Die{.sides = dealt->sides}.notation();
    note_how(chart,
             phrase("the {} in '{}' are a {}'s rolls", dealt->sides == 100 ? "percentages" : "weights", heading, die));
    chart.header.cells[column] += phrase(" ({})", die);
    for (std::size_t i = 0; i < dealt->rolls.size(); ++i) {
      chart.body[i].cells.resize(std::max(chart.body[i].cells.size(), column + 1));
      chart.body[i].cells[column] = std::move(dealt->rolls[i]);
    }
  }
}

/// The dice that a heading or the title names for two columns of rolls. A d66 is two d6.
std::optional<std::string> pair_named(const std::string& heading, const std::string& title) {
  for (const std::string& text : {heading, title}) {
    if (auto pair = two_dice_in(text)) return pair;
    if (const auto dice = find_dice(text); dice && is_among(dice->dice, {"d66", "1d66"})) return "d6;d6";
  }
  return std::nullopt;
}

/// One die chooses the line, and another the column.
bool flatten_grid(Chart& chart, const std::string& title) {
  const auto dice = pair_named(chart.header[0], title);
  const Figures top = figures_across(chart.header, 1);
  if (!dice || !top.are_all_ranges() || !top.run_on() || !chart.has_rolls_down(0)) return false;
  // A d66 whose lines are numbered 11 to 66 is a chart with columns.
  if (*dice == "d6;d6" && holds(chart.figures_down(0).covered(), 11)) return false;
  keep_within(limits::file_rows, chart.body.size() * chart.width);
  std::vector<Line> lines;
  for (const Line& line : chart.body) {
    for (std::size_t column = 1; column < chart.width; ++column) {
      lines.push_back({{roll_in(line[0]) + ";" + roll_in(chart.header[column])}, line.offset});
      lines.back().append(line, column);
      if (line.hides(column) || chart.header.hides(column)) lines.back().hide_all();
    }
  }
  chart.body = std::move(lines);
  chart.header = {{*dice, ""}, chart.header.offset};
  chart.width = 2;
  chart.pair_of_dice = *dice;
  note_how(chart, "one die chooses the line, and then another the column");
  return true;
}

/// Both dice's rolls are in the first cell, as in "1-2;6".
bool read_paired_cells(Chart& chart, const std::string& title) {
  const auto dice = pair_named(chart.header[0], title);
  if (!dice) return false;
  Words rolls;
  for (const Line& line : chart.body) {
    std::string roll = roll_in(line[0]);
    for (const std::string_view divider : {";", "/", "\\", ", ", ",", " "}) {
      if (const std::size_t at = roll.find(divider); at != std::string::npos && !contains(roll, ";"))
        roll.replace(at, divider.size(), ";");
    }
    // "11-16" and "11, 12" are a d66's own numbers.
    const auto first = parse_ranges(roll.substr(0, roll.find(';')));
    if (!two_dice_in(chart.header[0]) && (!contains(roll, ";") || !first || first->front().low > 6)) return false;
    rolls.push_back(std::move(roll));
  }
  if (std::ranges::none_of(rolls, [](const auto& roll) { return contains(roll, ";"); })) return false;
  for (std::size_t i = 0; i < rolls.size(); ++i) chart.body[i].cells[0] = std::move(rolls[i]);
  chart.pair_of_dice = *dice;
  return true;
}

/// The first die's rolls go on down several lines, by being repeated or left empty. Gives where each group starts.
std::vector<std::size_t> groups_by(const Chart& chart, std::size_t column) {
  std::vector<std::size_t> starts;
  std::string lead;
  for (std::size_t i = 0; i < chart.body.size(); ++i) {
    std::string roll = roll_in(chart.body[i][column]);
    // A dash says that the row cannot come up in this column, and not that the roll above goes on.
    if (!starts.empty() && (chart.body[i][column].empty() || (roll == lead && !roll.empty()))) continue;
    starts.push_back(i);
    lead = std::move(roll);
  }
  starts.push_back(chart.body.size());
  return starts;
}

bool starts_again_in_each_group(const Chart& chart, std::span<const std::size_t> groups, std::size_t column) {
  std::size_t running_on = 0;
  std::size_t long_groups = 0;
  for (std::size_t group = 0; group + 1 < groups.size(); ++group) {
    Figures figures;
    for (std::size_t i = groups[group]; i < groups[group + 1]; ++i) figures.add(chart.body[i][column]);
    long_groups += groups[group + 1] - groups[group] > 1 ? 1U : 0U;
    running_on += figures.run_on() ? 1U : 0U;
  }
  return 2 * running_on > long_groups;
}

std::string die_for(const Chart& chart, std::size_t column) {
  if (const auto named = find_dice(undecorated(chart.header[column]))) return named->dice;
  const Ranges covered = chart.figures_down(column).covered();
  if (covered.empty()) return "";
  return covered.front() == Range{2, 12} ? "2d6" : phrase("d({})", covered.back().high);
}

/// Each die has a column of its own.
bool join_two_dice(Chart& chart, const std::string& title) {
  const auto columns = columns_from(0, chart.width);
  const auto first = std::ranges::find_if(columns, [&](std::size_t column) {
    return (column == 0 || mentions_rolls(chart.header[column])) && chart.has_rolls_down(column);
  });
  if (first == columns.end() || heads_weights(chart.header[*first])) return false;
  const std::vector<std::size_t> groups = groups_by(chart, *first);
  if (groups.size() > chart.body.size()) return false;
  const auto second = std::find_if(first + 1, columns.end(), [&](std::size_t column) {
    const bool may_be = mentions_rolls(chart.header[column]) || chart.header[column].empty() || two_dice_in(title) ||
                        chart.figures_down(column).has_span();
    return may_be && rule_key_of(chart.header[column]) != "lasts" && starts_again_in_each_group(chart, groups, column);
  });
  if (second == columns.end()) return false;
  const auto named = find_dice(chart.header[*first]) ? std::nullopt : pair_named("", title);
  chart.pair_of_dice = named.value_or(die_for(chart, *first) + ";" + die_for(chart, *second));
  for (std::size_t group = 0; group + 1 < groups.size(); ++group) {
    const Line lead = chart.body[groups[group]];
    for (Line& line : std::span(chart.body).subspan(groups[group], groups[group + 1] - groups[group])) {
      line.cells.resize(chart.width);
      // What stands between the two dice belongs to the first.
      for (std::size_t column = *first; column < *second; ++column) {
        if (line[column].empty() && lead.hides(column)) line.hide(column);
        if (line[column].empty()) line.cells[column] = lead[column];
      }
      const std::string roll = roll_in(line[*second]);
      line.cells[*first] = roll_in(lead[*first]) + ";" + (roll.empty() ? "0+" : roll);
    }
  }
  note_how(chart, "its two columns of rolls are two dice");
  auto order = columns;
  std::erase_if(order, [&](std::size_t column) { return column == *first || column == *second; });
  order.insert(order.begin(), *first);
  chart = chart.with_columns(order);
  if (chart.has_header()) chart.header.cells[0] = chart.pair_of_dice;
  return true;
}

/// Where each table or half starts, if there are several side by side, each with its own rolls.
std::vector<std::size_t> panels_of(const Chart& chart, std::size_t first) {
  std::vector<std::size_t> starts = {0};
  Figures so_far = chart.figures_down(first);
  for (std::size_t column = first + 2;
       column < chart.width && starts.size() <= static_cast<std::size_t>(limits::roll_columns.most); ++column) {
    const std::string& heading = chart.header[column];
    const bool has_same_heading = !heading.empty() && heading == chart.header[first];
    if (!heading.empty() && !has_same_heading && !(heads_rolls(heading) && heads_rolls(chart.header[first]))) continue;
    const Figures own = chart.figures_down(column);
    if (!own.are_rolls() || chart.figures_down(first == 0 ? column + 1 : column - 1).filled() == 0) continue;
    Figures both = so_far;
    for (const Line& line : chart.body) both.add(line[column]);
    const bool goes_on = both.are_apart() && both.run_on();
    if (!has_same_heading && !goes_on && !(own.run_on() && (!heading.empty() || own.has_span()))) continue;
    starts.push_back(column - first);
    so_far = std::move(both);
    ++column;
  }
  starts.push_back(chart.width);
  return starts;
}

/// Its rows lose their own headings, so what those keep secret is hidden cell by cell.
void add_half(Chart& whole, Chart half) {
  for (std::size_t column = 0; column < half.width; ++column) {
    if (!half.is_secret(column)) continue;
    for (Line& line : half.body) line.hide(column);
  }
  std::ranges::move(half.body, std::back_inserter(whole.body));
}

std::vector<Chart> take_apart(Chart chart) {
  const std::size_t first = chart.has_rolls_down(0) ? 0 : 1;
  const auto starts =
      chart.width >= 4 && chart.has_rolls_down(first) ? panels_of(chart, first) : std::vector<std::size_t>();
  std::vector<Chart> panels;
  if (starts.size() <= 2) {
    panels.push_back(std::move(chart));
    return panels;
  }
  for (std::size_t i = 0; i + 1 < starts.size(); ++i)
    panels.push_back(chart.with_columns(columns_from(starts[i], starts[i + 1])));
  const Figures leading = panels.front().figures_down(first);
  const auto later = std::span(panels).subspan(1);
  const auto has_same_rolls = [&](const Chart& panel) {
    return panel.header[first] == chart.header[first] && panel.figures_down(first).cells() == leading.cells();
  };
  if (std::ranges::all_of(later, has_same_rolls)) {
    for (std::size_t i = starts.size() - 2; i > 0; --i) remove_column(chart, starts[i] + first);
    panels = {std::move(chart)};
    return panels;
  }
  const auto starts_again = [&](const Chart& panel) {
    const Ranges own = panel.figures_down(first).covered();
    return panel.width > panels.front().width ||
           (!own.empty() && !leading.covered().empty() && own.front().low == leading.covered().front().low) ||
           find_dice(panel.header[first]).value_or(NamedDice()).dice !=
               find_dice(chart.header[first]).value_or(NamedDice()).dice;
  };
  if (std::ranges::any_of(later, starts_again)) {
    for (std::size_t i = 0; i < panels.size(); ++i) {
      // Each may have a title of its own above it.
      for (Line& title : panels[i].titles) {
        if (title.filled() < 2) continue;
        Line own{{}, title.offset};
        for (std::size_t column = starts[i]; column < starts[i + 1]; ++column) own.append(title, column);
        title = std::move(own);
      }
    }
    return panels;
  }
  for (Chart& half : later) add_half(panels.front(), std::move(half));
  note_how(panels.front(), phrase("it is printed in {} parts side by side", panels.size()));
  panels.resize(1);
  return panels;
}

}  // namespace

std::vector<Chart> reshaped(Chart chart, const std::string& title) {
  if (chart.width > 1 && !flatten_grid(chart, title)) {
    if (has_rolls_on_top(chart, title) || has_rolls_along_lines(chart)) turn(chart);
    join_ends(chart);
    make_rolls_of_chances(chart);
    if (!read_paired_cells(chart, title) && !join_two_dice(chart, title)) return take_apart(std::move(chart));
  }
  std::vector<Chart> charts;
  charts.push_back(std::move(chart));
  return charts;
}

}  // namespace murphy
