#include "settings.hpp"

#include <set>

#include "cells.hpp"
#include "figures.hpp"
#include "headings.hpp"
#include "murphy/base/names.hpp"
#include "secrecy.hpp"
#include "uses.hpp"

namespace murphy {
namespace {

constexpr std::size_t most_titles_above = 2;

bool names_setting(std::string_view word) {
  return word.size() < 20 && is_among(lower(undecorated(word)), {"when", "replaces", "dice", "columns"});
}

bool is_understood(const Setting& setting) try {
  if (setting.key == "dice") return dice_length(setting.words) == setting.words.size() || two_dice_in(setting.words);
  if (setting.key == "columns") return parse_uses(setting.words), true;
  if (setting.key == "replaces") return contains(setting.words, ":") && !contains(setting.words, ",");
  return parse_schedule(setting.words), true;
} catch (const UnplacedError&) {
  return false;
}

/// Rules and results also start with "Dice:" and "Columns:".
bool is_meant(const Setting& setting) {
  return setting.is_for_events() || (setting.key == "dice" ? seems_to_name_dice : seems_to_list_uses)(setting.words);
}

std::optional<Setting> with_name_of_setting(std::string_view line, std::size_t offset) {
  const std::size_t colon = line.substr(0, 16).find(':');
  if (colon == std::string_view::npos || line.starts_with("* ") || line.starts_with("`dice") ||
      !names_setting(line.substr(0, colon)))
    return std::nullopt;
  return Setting{lower(undecorated(line.substr(0, colon))), undecorated(without_comments(line.substr(colon + 1)).open),
                 offset};
}

bool is_after_gap(const Grid::Line& line) {
  return line.after_gap;
}
bool is_after_gap(const TextLine& line) {
  return line.after_blank;
}

std::string_view first_words(const Grid::Line& line) {
  const auto first = std::ranges::find_if_not(line.cells, &std::string::empty);
  return first != line.cells.end() ? std::string_view(*first) : "";
}
std::string_view first_words(const TextLine& line) {
  return line.text;
}

bool could_be_title(const Grid::Line& line) {
  return line.filled() == 1 && !looks_like_roll(first_words(line));
}
bool could_be_title(const TextLine& line) {
  return line.numberings.empty() && !line.natural && !line.bullet && !contains(line.text, "  ");
}

/// It may run over several cells. With no colon it could as well be a header, so it must make sense or be above one.
std::optional<Setting> setting_at(std::span<const Grid::Line> from, std::span<const Grid::Line> /*above*/) {
  const Grid::Line& line = from.front();
  const std::string_view first = first_words(line);
  const bool is_bare = first.size() > 3 && is_one_of(first[0], "wWrRcC*") && names_setting(first);
  auto setting = with_name_of_setting(is_bare ? phrase("{}:", first) : first, line.offset);
  if (!setting) return std::nullopt;
  std::string_view last = first;
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    setting->is_hidden = setting->is_hidden || (line.hides(column) && !line[column].empty());
    // A merged cell has its words in each of its places.
    const bool may_repeat = !setting->is_for_events() && line[column] != first;
    if (!line[column].empty() && (line[column] != std::exchange(last, line[column]) || may_repeat))
      extend(setting->words, ", ", undecorated(without_comments(line[column]).open));
  }
  // "dice: 1d6" may also head the rolls.
  if (!setting->is_for_events()) {
    const bool may_be_header = is_bare || (setting->key == "dice" && line.filled() > 1 && line.cells.back() != first);
    return is_meant(*setting) && (!may_be_header || is_understood(*setting)) ? setting : std::nullopt;
  }
  const auto heads_chances = [](const std::string& cell) {
    return heads_weights(cell) || (heads_rolls(cell) && without_dice(cell).size() < 5);
  };
  const bool is_above_header = from.size() > 1 && heads_chances(std::string(first_words(from[1]))) &&
                               std::ranges::none_of(line.cells, heads_chances) && from[1].filled() > line.filled();
  return !is_bare || is_understood(*setting) || is_above_header ? setting : std::nullopt;
}

/// In the middle of a list it is more of the row above.
std::optional<Setting> setting_at(std::span<const TextLine> from, std::span<const TextLine> above) {
  const TextLine& line = from.front();
  auto setting = line.bullet ? std::nullopt : setting_in(line.text, line.offset);
  if (!setting) return std::nullopt;
  setting->is_hidden = line.is_hidden;
  constexpr std::size_t longest_row = 40;
  const auto is_row = [](const TextLine& each) { return each.bullet || !each.numberings.empty(); };
  above = above.last(std::min(above.size(), longest_row));
  from = from.first(std::min(from.size(), longest_row));
  const auto row = std::find_if(above.rbegin(), above.rend(), is_row);
  if (row == above.rend()) return setting;
  if (line.indented && !row->indented) return std::nullopt;
  const auto next = std::ranges::find_if(from, is_row);
  const bool goes_on = next != from.end() && !row->numberings.empty() && !next->numberings.empty() &&
                       follows(row->numberings.back().span, next->numberings.back().span);
  const bool runs_on = !line.after_blank && std::none_of(above.rbegin(), row, std::mem_fn(&TextLine::after_blank));
  return goes_on || (runs_on && !is_understood(*setting)) ? std::nullopt : setting;
}

/// How many lines at the end of one table's part are the titles of the next, whose setting follows them.
template <class Line>
std::size_t titles_at_end(std::span<const Line> lines, bool gap_follows) {
  const auto back = [&](std::size_t count) -> const Line& { return lines[lines.size() - 1 - count]; };
  const auto is_title = [](const Line& line) {
    return could_be_title(line) && !is_footnote(first_words(line)) &&
           (is_after_gap(line) || !is_footer(first_words(line)));
  };
  std::size_t count = 0;
  bool is_set_apart = false;
  while (!is_set_apart && count < lines.size() && is_title(back(count))) is_set_apart = is_after_gap(back(count++));
  if (count == lines.size() || count > (gap_follows ? 1 : most_titles_above) || (gap_follows && !is_set_apart))
    return 0;
  while (count + 1 < lines.size() && is_title(back(count)) && is_banner(first_words(back(count)))) ++count;
  return count;
}

template <class Line>
std::vector<FilePart<Line>> cut_at_settings(std::vector<Line> lines, Faults& faults) {
  std::vector<FilePart<Line>> parts(1);
  parts.back().lines.reserve(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::vector<Line>& above = parts.back().lines;
    auto setting = setting_at(std::span<const Line>(lines).subspan(i), above);
    if (!setting) {
      above.push_back(std::move(lines[i]));
      continue;
    }
    const Settings& earlier = parts.back().settings;
    const bool is_above_rows = earlier.empty() && i + 1 < lines.size() && !could_be_title(lines[i + 1]);
    const bool is_of_same_table = std::ranges::count(earlier, setting->key, &Setting::key) == 0 &&
                                  (above.size() <= most_titles_above || is_above_rows) &&
                                  std::ranges::all_of(above, [](const Line& line) { return could_be_title(line); });
    if (!is_of_same_table) {
      const auto first = above.end() - static_cast<std::ptrdiff_t>(titles_at_end<Line>(above, is_after_gap(lines[i])));
      FilePart<Line> next{{}, {first, above.end()}};
      above.erase(first, above.end());
      parts.push_back(std::move(next));
      keep_within(limits::file_tables, parts.size());
    }
    parts.back().settings.push_back(std::move(*setting));
    parts.back().titles = parts.back().lines.size();
  }
  std::erase_if(parts, [&](const FilePart<Line>& part) {
    const bool is_empty = part.lines.size() == part.titles;
    if (is_empty && !part.settings.empty()) faults.push_back(stray_setting(part.settings.front(), Severity::error));
    return is_empty;
  });
  return parts;
}

}  // namespace

std::optional<Setting> setting_in(std::string_view line, std::size_t offset) {
  auto setting = with_name_of_setting(line, offset);
  return setting && is_meant(*setting) ? setting : std::nullopt;
}

void apply_settings(const Settings& settings, ImportedTable& table) {
  std::set<std::string> keys;
  for (const Setting& setting : settings) {
    if (!keys.insert(setting.key).second) table.refuse(setting.offset, "this table has two such lines. Make them one");
    if (!setting.is_for_events()) continue;
    table.has_events = true;
    table.settings.push_back(setting);
    extend(table.reading.account, "; ", phrase("{}: {}", setting.key, shortened(setting.words, 200)));
    if (setting.key == "replaces" && setting.words.empty())
      table.refuse(setting.offset, "say which table this replaces, as in 'Replaces: snafu:illness'");
  }
}

Fault stray_setting(const Setting& setting, Severity severity) {
  return {setting.offset, "this line belongs to no table. Put it just above the one that it is for", severity};
}

std::vector<FilePart<Grid::Line>> parts_by_settings(std::vector<Grid::Line> lines, Faults& faults) {
  return cut_at_settings(std::move(lines), faults);
}

std::vector<FilePart<TextLine>> parts_by_settings(std::vector<TextLine> lines, Faults& faults) {
  return cut_at_settings(std::move(lines), faults);
}

}  // namespace murphy
