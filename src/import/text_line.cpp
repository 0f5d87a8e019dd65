#include "text_line.hpp"

#include <algorithm>

#include "cells.hpp"
#include "murphy/base/error.hpp"

namespace murphy {
namespace {

bool take_any(std::string_view& text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) {
    const bool found = text.starts_with(start);
    if (found) text.remove_prefix(start.size());
    return found;
  });
}

bool at_gap(std::string_view text) {
  return text.empty() || trim(text).data() != text.data();
}

/// Takes what stands between a roll and its text, and says what it was.
std::optional<char> take_mark(std::string_view& rest) {
  const std::string_view tight = rest;
  if (!rest.empty() && is_one_of(rest[0], ".):]") && (rest.size() == 1 || !is_digit(rest[1]))) {
    rest = trim(rest.substr(rest.starts_with(".)") ? 2 : 1));
    return tight[0];
  }
  rest = trim(rest);
  std::string_view after = rest;
  if (take_any(after, {"-", "–", "—", "|", ":", "="}) && (at_gap(after) || is_letter(after[0]))) {
    if (!at_gap(tight) && !at_gap(after) && tight[0] != '=') return std::nullopt;  // "8-wheeler"
    rest = trim(after);
    return '-';
  }
  if (!at_gap(tight)) return std::nullopt;
  return tight.starts_with('\t') ? '\t' : ' ';
}

std::vector<Numbering> numberings_of(std::string_view text, bool first) {
  constexpr std::size_t longest_roll = 60;
  std::vector<Numbering> found;
  const std::string_view emphasis = text.substr(0, std::min<std::size_t>(text.find_first_not_of("*_"), 3));
  text.remove_prefix(emphasis.size());
  // "On a 6: Storm" is a row, but "On a 6 it explodes" may be the end of one.
  const bool needs_colon = take_any(text, {"On a ", "On an ", "On "});
  take_any(text, {"(", "["});
  const std::size_t digit = text.substr(0, 10).find_first_of("0123456789");
  if (digit == std::string_view::npos) return found;
  for (std::size_t length = digit + 1; length <= std::min(text.size(), longest_roll); ++length) {
    std::string_view rest = text.substr(length);
    const char last = text[length - 1];
    if (is_one_of(last, ".):\t")) break;
    if (is_space(last) || (!rest.empty() && is_alphanumeric(rest[0]))) continue;
    bool closed = emphasis.empty() || take_any(rest, {emphasis});
    std::string roll = undecorated(text.substr(0, length));
    const auto ranges = parse_ranges(roll);
    // Words are part of a roll only as "or", "to" and the like, and no roll has two other words in a row.
    if (!ranges && is_letter(last) && !roll.ends_with(" or") && !roll.ends_with(" to") && !roll.ends_with(" and") &&
        !roll.ends_with(" thru") && !roll.ends_with(" through") && !looks_like_date(roll))
      break;
    auto mark = take_mark(rest);
    if (!mark || is_one_of(last, "*_") || (needs_colon && (mark != ':' || !ranges))) continue;
    if (!closed && take_any(rest, {emphasis})) {
      closed = true;
      rest = trim(rest);
    }
    if (!emphasis.empty() && closed && mark == ' ') mark = '*';
    if (!ranges) {
      const bool meant_as_roll = !contains(roll, " ") && looks_like_roll(roll) && is_one_of('-', roll);
      if (meant_as_roll || (looks_like_date(roll) && !contains(roll, " ") && roll.size() > 4))
        found.push_back({roll, {1, 0}, rest, '-'});
      continue;
    }
    // A dash after the number is "or less" only on a first row, and hard against it: "2- Fog".
    const bool dashed = ranges->back().low == Range::open_low && !is_alphanumeric(roll.back());
    if (dashed && (!first || contains(roll, " ") || ranges->back().high == 1)) continue;
    found.push_back({std::move(roll), {ranges->front().low, ranges->back().high}, rest, *mark, closed ? "" : emphasis});
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace

bool Numbering::is_emphatic() const {
  return mark != ' ' || span.low != span.high || rest.empty();
}

std::vector<TextLine> text_lines(const Passage& passage) {
  const auto& [text, start, hides, tables] = passage;
  std::vector<TextLine> lines;
  bool after_blank = false;
  bool numbered_yet = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view written = text.substr(at, text.find('\n', at) - at);
    at += written.size() + 1;
    TextLine line{trim(written), start + static_cast<std::size_t>(written.data() - text.data())};
    // Text that is copied from a book brings its page numbers along.
    if (lower(line.text.substr(0, 5)) == "page " && parse_number(line.text.substr(5)) && numbered_yet) continue;
    if (line.text.empty() || is_code_fence(line.text) ||
        (line.text.size() > 2 && line.text.find_first_not_of("-=_*") == std::string_view::npos)) {
      after_blank = true;
      continue;
    }
    line.after_blank = std::exchange(after_blank, false);
    line.indented = is_space(written[0]);
    line.is_hidden = hides && hides(line.offset);
    line.bullet = take_any(line.text, {"- ", "* ", "+ ", "-\t", "*\t", "•", "◦", "▪", "‣", "·", "– ", "— "});
    line.text = trim(line.text);
    line.indent = static_cast<std::size_t>(line.text.data() - written.data());
    line.numberings = numberings_of(line.text, !numbered_yet);
    numbered_yet = numbered_yet || !line.numberings.empty();
    lines.push_back(std::move(line));
    keep_within(limits::file_rows, lines.size());
  }
  return lines;
}

bool follows(const Range& previous, const Range& next) {
  if (previous.high == Range::open_high || next.low == Range::open_low) return false;
  const std::int64_t high = previous.high;
  const bool next_ten = high > 10 && high % 10 == 6 && next.low == (high % 100 == 66 ? high + 45 : high + 5);
  return next.low == high + 1 || next_ten || (next.low == 0 && (high == 9 || high == 99));
}

}  // namespace murphy
