#include "flags.hpp"

#include <algorithm>

#include "cells.hpp"
#include "murphy/base/names.hpp"
#include "secrecy.hpp"
#include "tokens.hpp"

namespace murphy {
namespace {

/// "hidden" for "Starts hidden (y/n)".
std::string question_in(std::string_view heading) {
  constexpr std::size_t longest = 40;
  if (heading.size() > longest || secrecy_of(heading, Label::column) == Secrecy::open) return "";
  std::string question;
  for (const Token& token : tokens_of(heading)) {
    if (!is_among(token.word, {"is", "y", "n", "yes", "no", "start", "starts", "begins", "initially", "deployed", "set",
                               "up", "setup", "at", "to", "by", "the"}))
      extend(question, " ", token.word);
  }
  return question;
}

void hide_rows_by(std::size_t column, Chart& chart) {
  const Flag flag = row_flag(chart.header[column]);
  // In "d6,Secret", yes and no are the results.
  if (flag == Flag::none || chart.width() < 2 || (chart.width() == 2 && chart.has_rolls_down(1 - column))) return;
  const auto answers = [&](const Grid::Line& line) { return hides_line(flag, line[column]).has_value(); };
  const auto is_filled = [&](const Grid::Line& line) { return !line[column].empty(); };
  const bool has_only_flags = std::ranges::all_of(chart.body, answers) && std::ranges::any_of(chart.body, is_filled);
  const bool blank_hides = blank_hides_line(flag, chart.body, column);
  for (Grid::Line& line : chart.body) {
    // Among other numbers, 1 is no yes.
    if (!has_only_flags && parse_number(line[column])) continue;
    if (is_filled(line) ? hides_line(flag, line[column]).value_or(false) : blank_hides) line.hide_all();
  }
  if (!has_only_flags) return;
  chart.note_how(phrase("'{}' says which rows are secret", undecorated(chart.header[column])));
  chart.take_for(column, {Use::secret});
  chart.erase(column);
  std::erase_if(chart.body, [](const Grid::Line& line) { return line.filled() == 0; });
}

}  // namespace

std::optional<bool> yes_or_no(std::string_view cell) {
  const std::string word = lower(replaced(trim(cell), "\uFE0F", ""));
  if (is_among(word, {"yes", "y", "x", "[x]", "true", "1", "hidden", "✓", "✔", "☑", "☒", "✅", "√", "×"})) return true;
  if (is_among(word, {"", "no", "n", "[ ]", "false", "0", "-", "–", "—", "☐"})) return false;
  return std::nullopt;
}

bool has_words(std::string_view cell) {
  constexpr std::size_t shortest_word = 3;
  const bool is_modifier = cell.size() > 1 && (is_one_of(cell[0], "+-") ? is_digit(cell[1]) : cell.starts_with("−"));
  const auto is_word = [](const Token& token) {
    return token.word.size() >= shortest_word && std::ranges::none_of(token.word, is_digit);
  };
  return !is_modifier && !yes_or_no(cell) && std::ranges::any_of(tokens_of(cell), is_word);
}

Flag row_flag(std::string_view heading) {
  const std::string question = question_in(heading);
  if (is_among(question, {"public", "show players", "tell players", "visible players"})) return Flag::is_shown;
  if (is_among(question, {"visibility", "audience", "access", "who sees"})) return Flag::audience;
  // "DM" heads modifiers, and "Private" alone is no name's mark.
  const bool is_mark = question != "dm" && is_marked(question, Label::title) &&
                       (without_marks(question).empty() || question == "private");
  return is_mark ? Flag::is_secret : Flag::none;
}

Flag unit_flag(std::string_view heading) {
  const std::string question = question_in(heading);
  if (is_among(question, {"concealed", "hip", "ishidden"})) return Flag::is_secret;
  return is_among(question, {"visible", "revealed", "spotted", "seen", "known"}) ? Flag::is_shown : row_flag(heading);
}

std::optional<bool> hides_line(Flag flag, std::string_view cell) {
  if (flag == Flag::none) return std::nullopt;
  const std::string words = undecorated(cell);
  if (words.empty() || is_among(lower(words), {"public", "all", "everyone", "players"})) return false;
  if (lower(words) == "private" || (is_marked(words, Label::name) && without_marks(words).empty())) return true;
  const auto answer = flag == Flag::audience ? std::nullopt : yes_or_no(words);
  return answer ? std::optional(*answer == (flag == Flag::is_secret)) : std::nullopt;
}

bool blank_hides_line(Flag flag, std::span<const Grid::Line> lines, std::size_t column) {
  const auto some_say = [&](bool answer) {
    return std::ranges::any_of(
        lines, [&](const Grid::Line& line) { return !line[column].empty() && yes_or_no(line[column]) == answer; });
  };
  return flag == Flag::is_shown && some_say(true) && !some_say(false);
}

void hide_flagged_rows(Chart& chart) {
  for (std::size_t column = std::min(chart.width(), chart.header.cells.size()); column-- > 0;)
    hide_rows_by(column, chart);
  for (Grid::Line& line : chart.body) {
    if (line.filled() > 2 && std::ranges::any_of(line.cells, is_footer)) line.hide_all();
  }
}

}  // namespace murphy
