#include "markdown_text.hpp"

#include <algorithm>

#include "cells.hpp"
#include "murphy/base/error.hpp"

namespace murphy {

bool is_delimiter_row(std::string_view line) {
  return contains(line, "|") && contains(line, "-") && line.find_first_not_of("|-: \t>") == std::string_view::npos;
}

std::size_t cells_written(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("> \t"), line.size()));
  line = line.substr(0, line.find_last_not_of("| \t") + 1);
  std::size_t cells = 1;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (line[i] == '|' && line[i - 1] != '\\') ++cells;
  }
  return cells;
}

MarkdownText::MarkdownText(std::string_view note) : text_(note) {
  keep_within(limits::markdown_parts, std::ranges::count(note, '\n'));
  blank_comments();
  lines_ = split(text_, '\n');
  check_size();
}

void MarkdownText::blank_comments() {
  const std::string_view text = text_;
  const auto end_of_last = [&](std::string_view mark) {
    return contains(text, mark) ? text.rfind(mark) + mark.size() : 0;
  };
  const std::size_t last_closer = end_of_last("%%");
  const std::size_t last_html_closer = end_of_last("-->");
  const auto line_at = [&](std::size_t at) { return trim(text.substr(at, text.find('\n', at) - at)); };
  for (std::size_t at = 0; at < text.size(); at = std::min(text.find('\n', at), text.size()) + 1) {
    const std::string_view line = line_at(at);
    const bool starts_line = line.starts_with("<!--") || line.starts_with("%%");
    // In a row of a table, a comment belongs to its cell.
    const bool may_open = !starts_line && !contains(line, "|") && (contains(line, "%%") || contains(line, "<!--"));
    const std::size_t opener = may_open ? without_comments(line).unclosed : (starts_line ? 0 : std::string::npos);
    if (opener == std::string::npos) continue;
    const auto start = static_cast<std::size_t>(line.data() - text.data()) + opener;
    const bool is_html = text[start] == '<';
    const std::string_view closer = is_html ? "-->" : "%%";
    if (!starts_line && (is_html ? last_html_closer : last_closer) < start + 2 + closer.size()) continue;
    const std::size_t end = std::min(text.find(closer, start + 2), text.size() - closer.size()) + closer.size();
    const std::string_view comment = text.substr(start, end - start);
    // A comment on a line of its own under an item of a list is that item's secret.
    const bool is_of_item = !contains(comment, "\n") && !contains(comment, "|") && start > at;
    if (!is_html && has_markdown_table(comment)) {
      comments_.emplace_back(start, end);
      for (const std::size_t mark : {start, end - 2})
        text_.replace(mark, 2, text.substr(mark, 2) == "%%" ? "  " : std::string(text.substr(mark, 2)));
    } else if (!is_of_item) {
      std::ranges::replace_if(std::span(text_).subspan(start, end - start), [](char c) { return c != '\n'; }, ' ');
    }
    at = end;
  }
}

void MarkdownText::check_size() const {
  // cmark pads each row of a table to the width of its header.
  std::size_t parts = 0;
  std::size_t width = 0;
  for (std::size_t number = 0; number < lines_.size(); ++number) {
    const std::string_view own = lines_[number];
    if (is_delimiter_row(own)) width = cells_written(own);
    if (trim(own).empty() && number > 0 && !trim(lines_[number - 1]).empty() &&
        !contains(line(next_filled(number)), "|"))
      width = 0;
    // cmark's time for a row grows with the square of the cells.
    if (width > 0 || is_delimiter_row(line(number + 1))) keep_within(limits::markdown_columns, cells_written(own));
    const auto marks =
        std::ranges::count_if(own, [](char c) { return !is_alphanumeric(c) && is_one_of(c, "*_[]<>&`\\!"); });
    const std::size_t nesting = std::min(own.find_first_not_of("-+ \t0123456789.)"), own.size());
    parts += 1 + std::max(width, static_cast<std::size_t>(std::ranges::count(own, '|')) / 2) +
             static_cast<std::size_t>(marks) + (nesting > 40 ? nesting : 0);
    keep_within(limits::markdown_parts, parts);
  }
}

std::size_t MarkdownText::offset_of(std::size_t line) const {
  return line < lines_.size() ? static_cast<std::size_t>(lines_[line].data() - text_.data()) : text_.size();
}

std::size_t MarkdownText::next_filled(std::size_t line) const {
  while (line < lines_.size() && trim(lines_[line]).empty()) ++line;
  return line;
}

bool MarkdownText::is_commented(std::size_t offset) const {
  const auto comment = std::ranges::upper_bound(comments_, offset, {}, &std::pair<std::size_t, std::size_t>::second);
  return comment != comments_.end() && comment->first <= offset;
}

std::string MarkdownText::for_cmark() const {
  std::string text;
  std::size_t at = next_filled(0);
  const auto is_rule = [](std::string_view other) { return trim(other) == "---"; };
  const auto end = is_rule(line(at))
                       ? std::find_if(lines_.begin() + static_cast<std::ptrdiff_t>(at) + 1, lines_.end(),
                                      [&](auto other) { return is_rule(other) || is_delimiter_row(other); })
                       : lines_.end();
  if (end != lines_.end() && is_rule(*end)) at = static_cast<std::size_t>(end - lines_.begin()) + 1;
  text.append(at, '\n');
  for (bool in_table = false; at < lines_.size();) {
    const std::size_t next = next_filled(at);
    in_table = in_table && contains(line(next), "|") && !is_delimiter_row(line(next + 1)) &&
               (next == at || trim(line(next)).starts_with('|') ||
                looks_like_roll(undecorated(line(next).substr(0, line(next).find('|')))));
    for (; at < next; ++at) text += in_table ? "| |\n" : "\n";
    text.append(line(at)) += '\n';
    in_table = in_table || is_delimiter_row(line(at));
    ++at;
  }
  return text;
}

}  // namespace murphy
