#include "unit_file.hpp"

#include "cells.hpp"
#include "murphy/base/names.hpp"
#include "murphy/base/path.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

/// Nothing for a builder's name for a list that has none, or for a title such as "Secret reserves", since everyone
/// learns the names of the sides.
std::string side_called(const std::string& title) {
  const std::string side = unit_words(subject_of(without_comments(title).open)).words;
  const bool is_stock = is_among(slug(side), {"new-roster", "unnamed-list", "new-list", "untitled", "army-roster"});
  return is_stock || is_marked(side, Label::title) ? "" : replaced(replaced(side, ": ", " - "), ":", "-");
}

void erase_pairs(std::string& text, std::string_view mark) {
  const auto is_part_of_word = [&](std::size_t at) {
    return at < text.size() && (is_alphanumeric(text[at]) || text[at] == '\\');
  };
  for (std::size_t open = text.find(mark); open != std::string::npos; open = text.find(mark, open + 1)) {
    const std::size_t words = open + mark.size();
    if (is_part_of_word(open - 1) || words == text.size() || text[words] == ' ') continue;
    std::size_t close = text.find(mark, words + 1);
    while (close != std::string::npos && (is_one_of(text[close - 1], " \\") || is_part_of_word(close + mark.size())))
      close = text.find(mark, close + 1);
    if (close == std::string::npos) return;
    text.erase(close, mark.size()).erase(open, mark.size());
  }
}

}  // namespace

void UnitFile::add(Unit unit, std::size_t offset) {
  if (unit.side.empty()) fail_for_no_side(offset);
  if (unit.name.empty()) fail_at(source, offset, "this unit has no name");
  if (limits::units.exceeded_by(units.size() + 1)) fail_at(source, offset, describe(limits::units));
  units.emplace_back(std::move(unit), offset);
}

void UnitFile::add_army(std::vector<BuiltUnit> army, const Words& titles) {
  std::string side = given_side;
  bool is_all_hidden = has_secret_name();
  for (const std::string& whole : titles) {
    const std::string title = shortened(whole, limits::unit_field.most);
    if (side.empty()) side = side_called(title);
    is_all_hidden = is_all_hidden || is_marked(title, Label::title) || unit_words(title).is_hidden;
  }
  if (side.empty()) side = side_called(file_stem(source.name));
  for (BuiltUnit& built : army) {
    if (limits::unit_field.exceeded_by(built.name.size() + built.kind.size()))
      fail_at(source, built.offset, describe(limits::unit_name));
    const Prose written = without_comments(built.name);
    const std::string& words = written.open.empty() ? written.secret : written.open;
    const UnitWords name = unit_words(words);
    const UnitWords kind = unit_words(built.kind);
    Unit unit{side, name.words.empty() ? words : name.words, kind.words, std::move(built.fields), built.group};
    unit.is_hidden = is_all_hidden || built.is_hidden || written.open.empty() || name.is_hidden || kind.is_hidden ||
                     !name.after_hidden.empty() || !kind.after_hidden.empty() || says_unit_is_hidden(written.secret);
    if (!written.open.empty() && !written.secret.empty()) unit.fields.push_back({"Comment", written.secret, true});
    add(std::move(unit), built.offset);
  }
}

void UnitFile::pass_over(std::string_view words) {
  constexpr std::size_t longest = 40;
  if (std::ranges::any_of(words, [](char c) { return is_alphanumeric(c) || !is_ascii(c); }))
    passed_over.push_back(phrase("'{}'", replaced(shortened(trim(words), longest), "\n", " ")));
}

bool UnitFile::has_secret_name() const {
  return is_marked(file_stem(source.name), Label::title);
}

void UnitFile::fail_for_no_side(std::size_t offset) const {
  fail_at(source, offset,
          "this unit has no side. Give it one in a column headed Side, or in a line such as 'Germany:' above it",
          Remedy::give_side);
}

std::string UnitFile::remark() const {
  constexpr std::size_t most_named = 6;
  Words parts = passed_over;
  if (parts.size() > most_named + 1) {
    parts.resize(most_named);
    parts.push_back(phrase("{} more", passed_over.size() - most_named));
  }
  if (wargear_lines > 0) parts.push_back(counted(wargear_lines, "line") + " of wargear");
  return parts.empty() ? "" : phrase("Passed over in {}: {}.", source.name, listed(parts));
}

std::string unit_text(std::string_view cell, bool is_markdown) {
  const std::string spaced = replaced(cell, "\u00A0", " ");
  cell = trim(spaced);
  const auto is_within = [&](std::string_view open, std::string_view close) {
    return cell.size() > open.size() + close.size() && cell.starts_with(open) && cell.ends_with(close);
  };
  // These are a spreadsheet's ways of forcing text.
  if (is_within("=\"", "\"")) return std::string(cell.substr(2, cell.size() - 3));
  if (is_within("'", "") && (is_one_of(cell[1], "=+-@") || parse_number(cell.substr(1))))
    return std::string(cell.substr(1));
  if (limits::unit_field.exceeded_by(cell.size() / 2) || (!is_markdown && !is_within("**", "**")))
    return std::string(cell);
  std::string marked(cell);
  for (const std::string_view mark : {"**", "__", "*", "_", "`"}) erase_pairs(marked, mark);
  std::string text;
  for (std::size_t at = 0; at < marked.size(); ++at) {
    if (marked[at] == '\\' && at + 1 < marked.size() && !is_alphanumeric(marked[at + 1])) ++at;
    text += marked[at];
  }
  return text;
}

}  // namespace murphy
