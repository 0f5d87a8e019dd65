// Charts whose two dice are read apart.
#include <algorithm>

#include "cells.hpp"
#include "event_columns.hpp"
#include "headings.hpp"
#include "reshape.hpp"

namespace murphy {
namespace {

using Line = Grid::Line;

/// The dice that a heading or the title names for two columns of rolls. A d66 is two d6.
std::optional<std::string> pair_named(const std::string& heading, const std::string& title) {
  for (const std::string& text : {heading, title}) {
    if (auto pair = two_dice_in(text)) return pair;
    if (const auto dice = find_dice(text); dice && is_among(dice->dice, {"d66", "1d66"})) return "d6;d6";
  }
  return std::nullopt;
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

}  // namespace

bool flatten_grid(Chart& chart, const std::string& title) {
  auto dice = pair_named(chart.header[0], title);
  const Figures top = figures_across(chart.header, 1);
  // No total of 2d6 is 1, so each die is read apart.
  const Ranges faces = {{1, 6}};
  if (slug(chart.header[0]) == "2d6" && top.covered() == faces && chart.figures_down(0).covered() == faces)
    dice = "d6;d6";
  if (chart.is_told() || !dice || !top.are_all_ranges() || !top.run_on() || !chart.has_rolls_down(0)) return false;
  // A d66 whose lines are numbered 11 to 66 is a chart with columns.
  if (*dice == "d6;d6" && holds(chart.figures_down(0).covered(), 11)) return false;
  keep_within(limits::file_rows, chart.body.size() * chart.width());
  std::vector<Grid::Line> lines;
  for (const Line& line : chart.body) {
    for (std::size_t column = 1; column < chart.width(); ++column) {
      lines.push_back({{roll_in(line[0]) + ";" + roll_in(chart.header[column])}, line.offset});
      lines.back().append(line, column);
      if (line.hides(column) || chart.header.hides(column)) lines.back().hide_all();
    }
  }
  chart.body = std::move(lines);
  chart.header = {{*dice, ""}, chart.header.offset};
  chart.columns.assign(2, {});
  chart.taken_for.clear();
  chart.pair_of_dice = *dice;
  chart.note_how("one die chooses the line, and then another the column");
  return true;
}

bool read_paired_cells(Chart& chart, const std::string& title) {
  const auto dice = pair_named(chart.header[0], title);
  if (!dice || !chart.may_hold_rolls(0)) return false;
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

bool join_two_dice(Chart& chart, const std::string& title) {
  const auto columns = chart.all_columns();
  const auto first = std::ranges::find_if(columns, [&](std::size_t column) {
    if (chart.is_told()) return chart.may_hold_rolls(column);
    return (column == 0 || mentions_rolls(chart.header[column])) && chart.has_rolls_down(column);
  });
  if (first == columns.end() || heads_weights(chart.header[*first])) return false;
  const std::vector<std::size_t> groups = groups_by(chart, *first);
  if (groups.size() > chart.body.size() && !(chart.is_told() && contains(title, ";"))) return false;
  const auto second = std::find_if(first + 1, columns.end(), [&](std::size_t column) {
    if (chart.is_told())
      return chart.may_hold_rolls(column) &&
             (contains(title, ";") || starts_again_in_each_group(chart, groups, column));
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
      line.cells.resize(chart.width());
      // What stands between the two dice belongs to the first.
      for (std::size_t column = *first; column < *second; ++column) {
        if (line[column].empty() && lead.hides(column)) line.hide(column);
        if (line[column].empty()) line.cells[column] = lead[column];
      }
      const std::string roll = roll_in(line[*second]);
      line.cells[*first] = roll_in(lead[*first]) + ";" + (roll.empty() ? "0+" : roll);
    }
  }
  chart.note_how("its two columns of rolls are two dice");
  chart.take_for(*second, {Use::rolls});
  auto order = columns;
  std::erase_if(order, [&](std::size_t column) { return column == *first || column == *second; });
  order.insert(order.begin(), *first);
  chart = chart.with_columns(order);
  if (chart.has_header()) chart.header.cells[0] = chart.pair_of_dice;
  return true;
}

}  // namespace murphy
