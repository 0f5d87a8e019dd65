#include <algorithm>
#include <span>

#include "cells.hpp"
#include "headings.hpp"
#include "murphy/base/names.hpp"
#include "murphy/expr/parse.hpp"
#include "murphy/expr/template.hpp"
#include "secrecy.hpp"
#include "settings.hpp"
#include "text_columns.hpp"
#include "text_line.hpp"

namespace murphy {
namespace {

using TextLines = std::span<const TextLine>;

std::string heading_text(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("# "), line.size()));
  if (line.ends_with(':')) line.remove_suffix(1);
  return undecorated(without_comments(line).open);
}

bool starts_with_capital(std::string_view text) {
  text = trim(text);
  return !text.empty() && ascii_lower(text[0]) != text[0];
}

/// "Loot:", "d6 Rumours" and "Rumours (1d8)".
bool is_title(std::string_view line) {
  const auto dice = find_dice(line);
  return line.ends_with(':') ||
         (dice && ((dice->from == 0 && !is_digit(line[0])) || (dice->to + 1 == line.size() && line.ends_with(')'))));
}

/// "Roll 2d6" or "Throw a d6.", and no more.
bool is_call_to_roll(std::string_view line) {
  const auto dice = find_dice(line);
  return dice && slug(line.substr(dice->to)).empty() &&
         is_among(slug(line.substr(0, dice->from)), {"roll", "roll-a", "roll-one", "throw", "throw-a", "throw-one"});
}

/// The next line that may be numbered, if one comes soon.
const TextLine* next_numbered(TextLines lines, std::size_t after) {
  constexpr std::size_t longest_row = 40;
  for (std::size_t i = after + 1; i < std::min(lines.size(), after + longest_row); ++i) {
    if (!lines[i].numberings.empty()) return &lines[i];
  }
  return nullptr;
}

bool leads_to(const Numbering& numbering, const TextLine* next) {
  return next != nullptr && follows(numbering.span, next->numberings.back().span);
}

/// Reads the lines of one table.
class TextTable {
 public:
  TextTable(TextLines lines, std::string title, Faults& remarks) : lines_(lines), remarks_(&remarks) {
    table_.title = std::move(title);
    table_.offset = lines.front().offset;
  }

  /// So many of its first lines are known to be titles.
  ImportedTable read(std::size_t titles) {
    const auto first_row = first_numbered_row();
    take_titles(first_row.value_or(std::max(titles_of_list(), std::min(titles, lines_.size() - 1))));
    totals_ = totals_named_in(dice_line_);
    if (const auto dice = find_dice(dice_line_)) table_.dice = {dice->dice};
    const bool bulleted = !lines_.empty() && lines_.front().bullet;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const TextLine& line = lines_[i];
      const bool is_nested = line.indented && !lines_.front().indented && !line.numberings.empty() &&
                             previous_ != nullptr && (in_sublist_ || line.numberings.back().span.low == 1);
      in_sublist_ = is_nested || (in_sublist_ && line.indented);
      if (first_row && i + 1 == lines_.size() && line.after_blank && is_footnote(line.text)) {
        if (!line.is_hidden) add_footnote(table_, line.text);
      } else if (const Numbering* numbering = first_row && !is_nested ? numbering_at(i) : nullptr) {
        add_row(line, std::string(numbering->emphasis).append(numbering->rest)).rolls = {numbering->roll};
        previous_ = numbering;
        highest_ = std::max(highest_, numbering->span.high);
      } else if (first_row || (i > 0 && without_comments(line.text).open.empty()) ||
                 (!line.bullet && (bulleted || (line.indented && !lines_.front().indented)))) {
        continue_row(line);
      } else {
        add_row(line, line.text);
        look_for_mark(line, i == 0);
      }
    }
    CommentRemover comments;
    for (ImportedRow& row : table_.rows) {
      comments.take_out(row, table_);
      set_single_result(row, std::string(row.cells[0]));
    }
    // Markdown lets every item of a numbered list be "1."
    if (std::ranges::all_of(table_.rows, [](const ImportedRow& row) { return row.rolls == Words{"1"}; })) {
      for (ImportedRow& row : table_.rows) row.rolls.clear();
    }
    table_.reading.account = first_row ? "numbered lines" : "a plain list";
    if (!first_row) doubt_plain_list();
    return std::move(table_);
  }

 private:
  /// Nothing if the lines are a plain list, even though some may start with a number.
  [[nodiscard]] std::optional<std::size_t> first_numbered_row() const {
    std::optional<std::size_t> first;
    std::size_t numbered = 0;
    std::size_t emphatic = 0;
    std::size_t leading = 0;  // the lines whose number the next row's follows
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const auto& readings = lines_[i].numberings;
      if (readings.empty()) continue;
      // A wrapped line or two that start with a number may stand between one row and the next.
      bool leads = false;
      const TextLine* next = next_numbered(lines_, i);
      for (int tries = 0; tries < 3 && next != nullptr && !leads; ++tries) {
        leads = std::ranges::any_of(readings, [&](const Numbering& reading) { return leads_to(reading, next); });
        next = next_numbered(lines_, static_cast<std::size_t>(next - lines_.data()));
      }
      const bool could_start = readings.front().is_emphatic() || leads || readings.back().span.low == 1;
      if (!first && could_start) first = i;
      ++numbered;
      if (readings.front().is_emphatic()) ++emphatic;
      leading += leads ? 1 : 0;
    }
    if (!first) return std::nullopt;
    const auto rows = lines_.subspan(*first);
    const std::int64_t start = rows.front().numberings.back().span.low;
    const bool plain_bullets =
        std::ranges::any_of(lines_, [](const TextLine& line) { return line.bullet && line.numberings.empty(); });
    if (rows.front().bullet && plain_bullets) return std::nullopt;
    const bool all_numbered = numbered >= rows.size() && *first <= 1;
    const bool named_dice = !totals_named_in(*first > 0 ? lines_.front().text : table_.title).empty();
    const bool starts_plausibly = start <= 1 || named_dice || (all_numbered && rows.size() > 2) || leading >= 3;
    const bool enough = (emphatic >= 2 && emphatic > *first) || (all_numbered && emphatic >= rows.size()) ||
                        (leading > 0 && starts_plausibly) ||
                        (all_numbered && rows.size() > 1 && (named_dice || start == 1));
    return enough ? first : std::nullopt;
  }

  /// How many lines of a plain list come before its rows.
  [[nodiscard]] std::size_t titles_of_list() const {
    const auto bullet = static_cast<std::size_t>(std::ranges::find(lines_, true, &TextLine::bullet) - lines_.begin());
    if (bullet < lines_.size()) return bullet;
    if (lines_.size() < 2) return 0;
    const std::string_view top = lines_.front().text;
    if (is_call_to_roll(top)) return 1;
    if (lines_.size() > 3 && is_call_to_roll(lines_[1].text)) return 2;
    const auto dice = find_dice(top);
    const Ranges totals = totals_named_in(top);
    const bool dice_fit = totals.size() == 1 && totals[0].high - totals[0].low == std::ssize(lines_) - 2;
    // "2d6 Weather" is a title, where "2d6 goblins" is a row.
    const bool others_have_dice = std::ranges::any_of(
        lines_.subspan(1), [](const TextLine& line) { return starts_like_dice(line.text) && find_dice(line.text); });
    const bool names_dice =
        dice && (dice_fit || is_title(top) ||
                 (dice->from == 0 && starts_with_capital(top.substr(dice->to)) && !others_have_dice));
    const auto spaced = std::ranges::count(lines_.subspan(1), true, &TextLine::after_blank);
    const bool set_apart = lines_.size() > 2 && lines_[1].after_blank && spaced == 1;
    if (!names_dice && !set_apart && !top.starts_with('#') && !top.ends_with(':') && !heads_secret_list(top)) return 0;
    return lines_.size() > 2 && lines_[1].text.starts_with('#') ? 2 : 1;
  }

  void take_titles(std::size_t count) {
    dice_line_ = table_.title;
    for (const TextLine& line : lines_.first(count)) {
      const std::string text = heading_text(line.text);
      if (!line.is_hidden) add_title_line(table_, text);
      table_.titles.push_back({std::string(line.text), line.offset});
      if (!find_dice(dice_line_)) dice_line_ = text;
    }
    lines_ = lines_.subspan(count);
  }

  /// Null if the line is the wrapped end of the row above.
  const Numbering* numbering_at(std::size_t index) {
    const auto& readings = lines_[index].numberings;
    if (readings.empty()) return nullptr;
    // "1 - 3 goblins" is row 1 if row 2 comes next.
    const TextLine* next = next_numbered(lines_, index);
    const auto leading =
        std::ranges::find_if(readings, [&](const Numbering& reading) { return leads_to(reading, next); });
    const bool dashes =
        previous_ != nullptr && previous_->mark == '-' && readings.back().mark == '-' && readings.front().mark == ' ';
    const Numbering& reading = leading != readings.end() ? *leading : (dashes ? readings.back() : readings.front());
    if (previous_ == nullptr || starts_row(reading, next, leading != readings.end())) return &reading;
    remarks_->push_back({lines_[index].offset,
                         "this line starts with a number, but is read as the rest of the row above", Severity::note});
    return nullptr;
  }

  [[nodiscard]] bool starts_row(const Numbering& reading, const TextLine* next, bool leads) const {
    const bool unmarked = previous_->mark != ' ' && !reading.is_emphatic();
    const bool next_takes_its_place = leads_to(*previous_, next) && !leads;
    if (follows(previous_->span, reading.span)) return !(unmarked && next_takes_its_place);
    if (unmarked || (previous_->rest.empty() && !reading.is_emphatic())) return false;
    if (reading.rest.empty() && !previous_->rest.empty() && leads_to(*previous_, next)) return false;
    // "5 or 6 it is flattened" is the end of a sentence.
    const bool in_mid_sentence = reading.mark == ' ' && !reading.rest.empty() && !starts_with_capital(reading.rest);
    if (in_mid_sentence && next_takes_its_place && starts_with_capital(previous_->rest)) return false;
    if (!totals_.empty())
      return holds(totals_, reading.span.low) || holds(totals_, reading.span.high) || reading.span.low == 0 || leads;
    // With no dice to go by, a row out of sequence must look like one, and be near the others.
    constexpr std::int64_t widest_gap = 10;
    const bool near = reading.span.low <= highest_ || reading.span.low - highest_ <= widest_gap ||
                      reading.span.low != reading.span.high;
    const bool capital = starts_with_capital(reading.rest);
    if (next_takes_its_place && !(near && reading.is_emphatic() && (capital || reading.mark != ' '))) return false;
    return leads || (near && (reading.is_emphatic() || capital));
  }

  /// Equally likely lines are right only if nothing speaks against them.
  void doubt_plain_list() {
    const auto head = std::string_view(table_.title).substr(0, 100);
    const auto numbered = std::ranges::count_if(lines_, [](const TextLine& line) { return !line.numberings.empty(); });
    if (table_.dice.empty() && numbered >= 3 && 3 * numbered >= std::ssize(lines_) &&
        (mentions_rolls(head) || std::ranges::any_of(lines_.first(2), mentions_rolls, &TextLine::text)))
      table_.refuse(table_.offset,
                    "these lines speak of rolls, but their numbers do not run on. Put each row on one line that starts "
                    "with its roll");
    if (lines_.size() == 1 && find_dice(lines_[0].text) && contains(lines_[0].text, ":"))
      table_.refuse(table_.offset, "this one line would be the table's only row. Put each result on a line of its own");
    const auto has_count = [](const TextLine& line) {
      const std::string_view first = line.text.substr(0, line.text.find(' '));
      const std::string_view last = line.text.substr(line.text.rfind(' ') + 1);
      return (first.ends_with('x') && parse_number(first.substr(0, first.size() - 1))) ||
             (last.starts_with('x') && parse_number(last.substr(1)));
    };
    if (lines_.size() > 1 && std::ranges::all_of(lines_, has_count))
      table_.warn(table_.offset,
                  "these lines are equally likely. If their numbers are weights, write each line as NAME,3");
    const auto gaps =
        std::ranges::count(lines_.subspan(std::min<std::size_t>(1, lines_.size())), true, &TextLine::after_blank);
    const auto starts_group = [&](const TextLine& line) {
      return line.after_blank && &line >= lines_.data() + 3 && &line + 3 <= lines_.data() + lines_.size();
    };
    if (const auto group = std::ranges::find_if(lines_, starts_group);
        group != lines_.end() && 3 * gaps < std::ssize(lines_) && !group->bullet)
      table_.refuse(
          group->offset,
          "if this line is the title of another list, end it with a colon. If not, take out the empty line above it");
  }

  ImportedRow& add_row(const TextLine& line, std::string_view text) {
    ImportedRow& row = table_.rows.emplace_back();
    row.cells = {escape_braces(text)};
    row.offset = line.offset;
    row.is_secret = line.is_hidden;
    aside_ = Aside::none;
    return row;
  }

  /// A mark that is read as a row of a plain list still covers the rows under it. One that starts a group may be a
  /// title too.
  void look_for_mark(const TextLine& line, bool is_first) {
    if (is_banner(line.text) ||
        ((is_first || line.after_blank) && !line.bullet && is_marked(without_comments(line.text).open, Label::name)))
      table_.titles.push_back({without_comments(line.text).open + ":", line.offset});
  }

  /// A line that starts with a mark is secret with the rest of its row, or of its callout.
  void continue_row(const TextLine& line) {
    const std::string_view words = line.text.substr(std::min(line.text.find_first_not_of("> "), line.text.size()));
    const bool is_quoted = line.text.starts_with('>');
    if (aside_ == Aside::callout && !is_quoted && line.after_blank) aside_ = Aside::none;
    const bool is_callout = is_quoted && words.starts_with("[!");
    const std::string open = without_comments(words).open;
    const bool may_be_title = is_callout || (line.after_blank && !line.indented);
    const bool has_mark =
        is_marked(is_callout ? open : open.substr(0, open.find(':')), may_be_title ? Label::title : Label::name);
    if (has_mark && aside_ == Aside::none) aside_ = is_quoted ? Aside::callout : Aside::rest_of_row;
    if (!line.indented && !is_quoted &&
        (is_banner(open) || line.text.starts_with('#') || (has_mark && line.after_blank && !contains(open, ": "))))
      table_.titles.push_back({open, line.offset});

    ImportedRow& row = table_.rows.back();
    std::string& text = row.cells[0];
    if (aside_ != Aside::none || (line.is_hidden && !row.is_secret)) {
      const std::size_t title =
          is_callout ? std::min(words.find_first_not_of("+- ", words.find(']') + 1), words.size()) : 0;
      text += as_comment(escape_braces(words.substr(title)));
      return;
    }
    const bool is_broken_word = text.size() > 1 && text.ends_with('-') && is_letter(text[text.size() - 2]);
    text.append(text.empty() || is_broken_word ? "" : " ").append(escape_braces(line.text));
  }

  enum class Aside : std::uint8_t { none, callout, rest_of_row };

  TextLines lines_;
  Faults* remarks_;
  ImportedTable table_;
  std::string dice_line_;
  Ranges totals_;
  const Numbering* previous_ = nullptr;
  std::int64_t highest_ = 0;
  bool in_sublist_ = false;
  Aside aside_ = Aside::none;
};

/// A new table starts at a heading that stands after a gap, with a row under it that starts the numbering again.
bool starts_table(TextLines lines, std::size_t index, const TextLine* first_numbered) {
  const TextLine& line = lines[index];
  if (!line.after_blank || line.bullet || !line.numberings.empty() || index + 1 == lines.size()) return false;
  // A header may stand between the title and the rows.
  const bool has_header = first_numbered != nullptr && index + 2 < lines.size() && is_header_of_rolls(lines[index + 1]);
  const TextLine& next = lines[index + (has_header ? 2 : 1)];
  if (first_numbered == nullptr)
    return index > 1 && (line.text.starts_with('#') || is_title(line.text) || (next.bullet && lines[index - 1].bullet));
  return !next.numberings.empty() &&
         (next.numberings.back().span.low <= std::max<std::int64_t>(first_numbered->numberings.back().span.low, 1) ||
          (find_dice(line.text) && next.numberings.back().span.low <= 3));
}

/// The first table of a part takes its settings.
void read_lines(TextLines lines, FilePart<TextLine>& part, const std::string& title, const Words* names,
                Imported& imported) {
  Settings settings = std::exchange(part.settings, {});
  auto grid = event_columns_in(lines, title, {!settings.empty(), names});
  if (!grid) grid = columns_in(lines, title);
  if (!grid) {
    imported.tables.push_back(TextTable(lines, title, imported.remarks).read(std::exchange(part.titles, 0)));
    return apply_settings(std::move(settings), imported.tables.back());
  }
  part.titles = 0;
  grid->settings = std::move(settings);
  for (GridTable& read : read_grid(std::move(*grid), imported.remarks, names))
    imported.tables.push_back(std::move(read.table));
}

void read_text_part(FilePart<TextLine>& part, const std::string& title, const Words* names, Imported& imported) {
  const TextLines lines = part.lines;
  const TextLine* first_numbered = nullptr;
  for (std::size_t from = 0, i = 0; i < lines.size(); ++i) {
    if (first_numbered == nullptr && !lines[i].numberings.empty()) first_numbered = &lines[i];
    if (i + 1 < lines.size() && (i < part.titles || !starts_table(lines, i + 1, first_numbered))) continue;
    // A mark that is nearer to the next table, or as near, is that table's.
    const bool is_last = i + 1 == lines.size();
    const bool has_footer = i > from && !lines[i].indented && !lines[i].bullet && is_footer(lines[i].text) &&
                            (is_last || !lines[i].after_blank);
    const std::size_t earlier = imported.tables.size();
    read_lines(lines.subspan(from, i - from + (has_footer && is_last ? 0 : 1)), part, title, names, imported);
    for (ImportedTable& table : std::span(imported.tables).subspan(earlier)) table.secret = table.secret || has_footer;
    from = i + 1;
    first_numbered = nullptr;
  }
}

}  // namespace

Imported read_text(const Passage& passage, const std::string& title) {
  Imported imported;
  for (FilePart<TextLine>& part : parts_by_settings(text_lines(passage), imported.remarks))
    read_text_part(part, title, passage.tables, imported);
  return imported;
}

}  // namespace murphy
