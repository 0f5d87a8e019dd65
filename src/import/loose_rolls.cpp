#include "loose_rolls.hpp"

#include <algorithm>
#include <array>

#include "figures.hpp"
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

constexpr std::size_t most_title_lines = 2;

bool only_leads_to_roll(std::string_view words) {
  const std::string all = slug(words);
  return std::ranges::all_of(split(all, '-'), [](std::string_view word) {
    return is_among(word, {"", "on", "a", "an", "roll", "rolls", "of", "score", "result", "die", "dice", "if", "you",
                           "throw", "total"});
  });
}

std::string_view after_marks(std::string_view rest) {
  return trim(rest.substr(std::min(rest.find_first_not_of(" \t:.,)=-"), rest.size())));
}

std::optional<LooseRoll> faces_in(std::string_view line) {
  constexpr std::array<std::string_view, 6> faces = {"⚀", "⚁", "⚂", "⚃", "⚄", "⚅"};
  std::string roll;
  for (;;) {
    const auto face = static_cast<std::size_t>(std::ranges::find(faces, line.substr(0, 3)) - faces.begin());
    if (face == faces.size()) break;
    roll += phrase("{}{}", roll.empty() || roll.ends_with('-') ? "" : ",", face + 1);
    line = trim(line.substr(3));
    if (line.starts_with("-\xE2\x9A")) roll += std::exchange(line, line.substr(1))[0];
  }
  return roll.empty() ? std::nullopt : std::optional(LooseRoll{roll, after_marks(line), true});
}

/// The end of these dice is the end of the table.
bool cover_common_dice(const Figures& rolls) {
  return rolls.are_all_ranges() && rolls.run_on_in_order() &&
         (rolls.fit_common_dice() || rolls.covered().back().high == Range::open_high);
}

/// Cuts the line where a roll that follows `last` starts a further row, and gives that row.
std::optional<TextLine> cut_next_row(TextLine& line, const Range& last) {
  constexpr std::size_t longest_row = 300;
  std::string_view& rest = line.numberings[0].rest;
  for (std::size_t at = 2; at < std::min(rest.size(), longest_row); ++at) {
    if (!is_digit(rest[at]) || !is_space(rest[at - 1])) continue;
    TextLine next =
        text_line(rest.substr(at),
                  line.offset + line.indent + static_cast<std::size_t>(rest.data() - line.text.data()) + at, false);
    if (next.numberings.empty()) continue;
    next.numberings.resize(1);
    const Numbering& number = next.numberings[0];
    if (!follows(last, number.span) || number.rest.empty() ||
        (number.mark == ' ' && !starts_with_capital(number.rest)) ||
        (number.mark == '.' && !is_space(rest[at - 2]) && rest[at - 1] != '\t'))
      continue;
    next.is_hidden = line.is_hidden;
    rest = rest.substr(0, rest.find_last_not_of(" \t,;", at - 1) + 1);
    return next;
  }
  return std::nullopt;
}

}  // namespace

std::optional<LooseRoll> loose_roll_in(std::string_view line) {
  constexpr std::size_t longest_lead = 40;
  constexpr std::size_t longest_roll = 24;
  if (auto faces = faces_in(line)) return faces;
  const std::size_t start = line.substr(0, longest_lead).find_first_of("0123456789");
  if (start == std::string_view::npos || (start > 0 && is_letter(line[start - 1]))) return std::nullopt;
  const std::string_view from = line.substr(start);
  for (std::size_t length = std::min(from.size(), longest_roll); length > 0; --length) {
    if ((length < from.size() && is_alphanumeric(from[length])) || is_one_of(from[length - 1], " -/")) continue;
    std::string roll = replaced(from.substr(0, length), "/", ",");
    if (roll.find_first_not_of("0123456789 ") == std::string::npos) std::ranges::replace(roll, ' ', ',');
    if (!parse_ranges(roll)) continue;
    const bool leads = only_leads_to_roll(line.substr(0, start)) && !after_marks(from.substr(length)).empty();
    return LooseRoll{std::move(roll), leads ? after_marks(from.substr(length)) : line, leads};
  }
  return std::nullopt;
}

LooseRolls take_loose_rolls(std::vector<TextLine>& lines) {
  constexpr std::size_t most_rows = 100;
  for (std::size_t titles = 0; titles <= most_title_lines && titles + 1 < lines.size() && lines.size() <= most_rows;
       ++titles) {
    std::vector<LooseRoll> found;
    Figures rolls;
    bool are_usual = true;
    for (const TextLine& line : std::span(lines).subspan(titles)) {
      auto loose = line.natural || line.is_part ? std::nullopt : loose_roll_in(line.text);
      if (!loose) break;
      rolls.add(loose->roll);
      are_usual = are_usual && !line.numberings.empty();
      found.push_back(std::move(*loose));
    }
    if (titles + found.size() < lines.size() || !cover_common_dice(rolls)) continue;
    Figures usual;
    for (const TextLine& line : std::span(lines).subspan(are_usual ? titles : lines.size()))
      usual.add(line.numberings.front().roll);
    const bool has_list = std::ranges::any_of(rolls.cells(), [](const Ranges& cell) { return cell.size() > 1; });
    if ((are_usual && usual.run_on_in_order()) ||
        !(rolls.has_span() || has_list || rolls.covered().back().high == Range::open_high))
      break;
    if (!std::ranges::all_of(found, &LooseRoll::leads)) return LooseRolls::doubtful;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i].numberings.clear();
      if (i < titles) continue;
      const Ranges& ranges = rolls.cells()[i - titles];
      lines[i].numberings = {
          {found[i - titles].roll, {ranges.front().low, ranges.back().high}, found[i - titles].words, ':'}};
    }
    return LooseRolls::taken;
  }
  return LooseRolls::none;
}

bool unfold_rows(std::vector<TextLine>& lines) {
  const auto is_row = [](const TextLine& line) { return !line.numberings.empty(); };
  const auto titles = static_cast<std::size_t>(std::ranges::find_if(lines, is_row) - lines.begin());
  const std::size_t height = lines.size() - titles;
  if (height == 0 || !std::ranges::all_of(std::span(lines).subspan(titles), is_row)) return false;
  std::vector<TextLine> all = lines;
  for (TextLine& line : std::span(all).subspan(titles)) line.numberings.resize(1);
  // Each further row stands on the line of the one that is a column's height before it.
  constexpr std::size_t most_rows = 100;
  for (std::size_t from = titles; from < all.size() && all.size() <= most_rows + titles; ++from) {
    auto next = cut_next_row(all[from], all.back().numberings[0].span);
    if (!next) break;
    all.push_back(std::move(*next));
  }
  Figures rolls;
  for (const TextLine& line : std::span(all).subspan(titles)) rolls.add(line.numberings[0].roll);
  if (all.size() + 1 < lines.size() + std::max<std::size_t>(height, 2) || !cover_common_dice(rolls)) return false;
  lines = std::move(all);
  return true;
}

}  // namespace murphy
