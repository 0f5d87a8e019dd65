#include "unit_grids.hpp"

#include <algorithm>
#include <set>

#include "army_text.hpp"
#include "battlescribe.hpp"
#include "cells.hpp"
#include "comments.hpp"
#include "murphy/base/names.hpp"
#include "note_link.hpp"
#include "note_outline.hpp"
#include "prices.hpp"
#include "secrecy.hpp"
#include "text_columns.hpp"
#include "unit_json.hpp"

namespace murphy {
namespace {

/// "Loki 1, walker" or "Loki 1 (walker)".
Words name_and_kind(std::string_view item) {
  const std::size_t bracket = item.ends_with(')') ? item.rfind(" (") : std::string_view::npos;
  if (bracket != std::string_view::npos)
    return {std::string(item.substr(0, bracket)), std::string(item.substr(bracket + 2, item.size() - bracket - 3))};
  for (const std::string_view divider : {"\t", ", ", ": ", " - ", " – ", " — ", ","}) {
    if (const std::size_t at = item.rfind(divider); at != std::string_view::npos)
      return {std::string(trim(item.substr(0, at))), std::string(trim(item.substr(at + divider.size())))};
  }
  return {std::string(item)};
}

std::string_view without_number(std::string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const bool has_number = digits > 0 && is_among(line.substr(digits, 2), {". ", ") "});
  return has_number ? trim(line.substr(digits + 2)) : line;
}

/// The text with its comments opened, as a unit in one is still a unit. Every line starts where it did. A line of a
/// comment that has none of these `signs` of a unit is blanked.
std::string with_comments_opened(std::string text, const Comments& comments,
                                 std::initializer_list<std::string_view> signs) {
  for (const Comments::Span& span : comments.spans()) {
    for (std::size_t from = span.from; from < span.to && !span.is_stray;) {
      const std::size_t end = std::min(text.find('\n', from), span.to);
      std::string_view words = std::string_view(text).substr(from, end - from);
      if (from == span.from) words.remove_prefix(span.is_html ? 4 : 2);
      if (const std::string_view closer = span.is_html ? "-->" : "%%"; end == span.to && words.ends_with(closer))
        words.remove_suffix(closer.size());
      std::string line(trim(words));
      const std::size_t before = from == 0 ? std::string::npos : text.find_last_not_of(" \t", from - 1);
      const bool starts_line = before == std::string::npos || text[before] == '\n';
      const auto shows = [&](std::string_view sign) { return contains(line, sign); };
      if (!starts_line || line.ends_with('.') || std::ranges::none_of(signs, shows)) line.clear();
      line.resize(end - from, ' ');
      text.replace(from, line.size(), line);
      from = end + 1;
    }
  }
  return text;
}

/// Units one to a line, under a heading for each side. Where they have bullets, sentences may stand between them.
class ListReader {
 public:
  ListReader(UnitFile& file, Passage list)
      : file_(&file), list_(std::move(list)), has_heading_(!file.given_side.empty()) {
    for (const std::string_view written : split(list_.text, '\n')) {
      const std::string_view margin = written.substr(0, written.find_first_not_of("> \t"));
      lines_.push_back({trim(written.substr(margin.size())), static_cast<std::size_t>(std::ranges::count(margin, '>')),
                        static_cast<std::size_t>(written.data() + margin.size() - list_.text.data())});
      keep_within(limits::file_rows, lines_.size());
    }
    // A number that stands alone is part of a name, as in "1. Zug".
    const auto both_numbered = [](const Item& one, const Item& next) {
      return without_number(one.text) != one.text && without_number(next.text) != next.text;
    };
    is_numbered_ = std::ranges::adjacent_find(lines_, both_numbered) != lines_.end();
    has_bullets_ = std::ranges::any_of(
        lines_, [&](const Item& line) { return has_bullet(line.text) && !list_.hides(line.offset); });
  }

  std::vector<Grid> grids() {
    for (std::size_t at = 0; at < lines_.size(); ++at) {
      const auto& [line, quotes, offset] = lines_[at];
      const bool is_commented = list_.hides(offset);
      if (line.empty() && is_commented) continue;
      // A comment is a block of its own, so that a heading in it names no side for the units after it.
      enter_blocks(line, quotes + (is_commented ? 1 : 0));
      outline_.take_tags_in(line);
      if (line.empty() || line.starts_with("[!") || (tag_at(line) && line.ends_with('>'))) continue;
      if (const std::size_t level = underline_at(at + 1);
          level > 0 && !has_bullet(line) && (has_bullets_ || !contains(line, ","))) {
        outline_.here().heading(take_heading(line), level);
      } else if (is_heading(at)) {
        outline_.here().title(take_heading(line));
      } else if (has_heading_ &&
                 (is_commented ? has_bullet(line) || !has_bullets_ : has_bullet(line) == has_bullets_) &&
                 underline_at(at) == 0) {
        add_unit(without_bullet(line), offset, is_commented);
      } else if (is_marked(line, Label::title)) {
        outline_.here().prose(line);
      } else if (has_heading_ && !is_commented && !is_remark(line)) {
        fail_at(file_->source, offset,
                "this line has no bullet or number, and others have. If it is a unit, start every unit with '- '. If "
                "it is a remark, end it with a full stop");
      } else {
        file_->pass_over(line);
      }
    }
    file_->pass_over(unused_heading_);
    const auto last = std::find_if(lines_.rbegin(), lines_.rend(), [](const Item& line) { return !line.text.empty(); });
    for (Grid& grid : last != lines_.rend() && is_footer(last->text) ? std::span(grids_) : std::span<Grid>())
      grid.is_hidden = true;
    return std::move(grids_);
  }

 private:
  struct Item {
    std::string_view text;
    std::size_t quotes = 0;  ///< how many quotations it lies in
    std::size_t offset = 0;
  };

  void enter_blocks(std::string_view line, std::size_t depth) {
    depth = std::min(depth, static_cast<std::size_t>(limits::xml_nesting.most));
    while (outline_.depth() > depth) outline_.leave();
    while (outline_.depth() < depth) outline_.enter(line);
  }

  /// Gives its words, without any points.
  std::string take_heading(std::string_view line) {
    has_heading_ = true;
    if (!subject_of(undecorated(line)).empty()) {
      file_->pass_over(unused_heading_);
      unused_heading_ = is_marked(line, Label::title) ? "" : line;
    }
    const auto price = priced(line);
    return with_aliases(price && !price->is_bare ? phrase("{} {}", price->name, price->rest) : line);
  }

  /// Each has a grid of its own, which says its side and whether it is hidden.
  void add_unit(std::string_view written, std::size_t offset, bool is_commented) {
    if (outline_.here().subject() == "Units" && written.starts_with("**") &&
        contains(written.substr(0, written.find("**", 2)), ": "))
      fail_at(
          file_->source, offset,
          "this is Murphy's printed list of units, which cannot be read back. Give the saved game itself, or export "
          "its units as CSV");
    if (limits::units.exceeded_by(grids_.size() + 1)) fail_at(file_->source, offset, describe(limits::units));
    if (file_->given_side.empty()) unused_heading_ = {};
    Prose item = without_comments(with_hidden_html_commented(with_aliases(written)));
    const bool is_all_comment = item.open.empty();
    if (is_all_comment) item.open = std::exchange(item.secret, {});
    std::string points;
    if (const auto price = priced(item.open);
        price && !price->is_bare && !price->name.empty() && (price->rest.empty() || !is_letter(price->rest[0]))) {
      points = std::to_string(price->points);
      item.open = trim(phrase("{}{}{}", price->name, price->rest.starts_with(',') ? "" : " ", price->rest));
    }
    const UnitWords marked = unit_words(item.open);
    const bool has_mark = marked.is_hidden && !marked.words.empty();
    Words cells = name_and_kind(has_mark ? marked.words : item.open);
    if (!item.secret.empty()) cells.front() += as_comment(item.secret);
    if (!points.empty()) cells = {cells[0], cells.size() > 1 ? cells[1] : "", points};
    outline_.here().content();
    grids_.push_back({.lines = {{{"Name", "Kind", "Points"}, offset}, {std::move(cells), offset}},
                      .kind = Grid::Kind::markdown,
                      .title = outline_.here().subject(),
                      .is_hidden = outline_.is_secret() || is_commented || is_all_comment || has_mark});
  }

  [[nodiscard]] std::string_view without_bullet(std::string_view line) const {
    for (const std::string_view bullet : {"- ", "* ", "+ ", "• "}) {
      if (line.starts_with(bullet)) return trim(line.substr(bullet.size()));
    }
    return is_numbered_ ? without_number(line) : line;
  }

  [[nodiscard]] bool has_bullet(std::string_view line) const { return without_bullet(line) != line; }

  static bool is_remark(std::string_view line) {
    const std::string open = undecorated(without_comments(line).open);
    return slug(open).empty() || is_one_of(open.back(), ".!?");
  }

  /// The level of the heading that this line underlines, or else 0.
  [[nodiscard]] std::size_t underline_at(std::size_t at) const {
    const std::string_view line = at < lines_.size() ? lines_[at].text : "";
    if (line.size() < 2 || !is_one_of(line[0], "=-") || line.find_first_not_of(line[0]) != std::string_view::npos)
      return 0;
    return line[0] == '=' ? 1 : 2;
  }

  [[nodiscard]] bool is_heading(std::size_t at) const {
    const std::string_view line = lines_[at].text;
    const std::string_view words = without_bullet(line);
    const bool has_mark = is_marked(without_comments(words).open, Label::name);
    if (is_banner(words) || (has_mark && without_marks(words).empty())) return true;
    if (has_bullet(line)) return false;
    const std::string open = undecorated(without_comments(line).open);
    if (contains(open, " ") && !contains(open, ",") && subject_of(open).empty()) return true;
    if (open.starts_with('#') || open.ends_with(':')) return true;
    const bool leads_list = at + 1 < lines_.size() && has_bullet(lines_[at + 1].text);
    // Where units have no bullets, "Germany (hidden)" is told from one by its lack of a kind.
    const bool lacks_kind = name_and_kind(without_marks(line)).size() == 1 &&
                            (grids_.empty() || grids_.back().lines.back().cells.size() > 1);
    const bool is_mark = has_mark && (has_bullets_ || lacks_kind);
    return !is_remark(line) && (is_mark || (leads_list && !contains(line, ",")) || lacks_only_colon(at));
  }

  /// It starts a paragraph and has no kind, and the line under it has one.
  [[nodiscard]] bool lacks_only_colon(std::size_t at) const {
    const auto has_kind = [&](std::size_t line) { return name_and_kind(without_marks(lines_[line].text)).size() > 1; };
    if (has_bullets_ || (at > 0 && !lines_[at - 1].text.empty())) return false;
    std::size_t next = at + 1;
    while (!has_heading_ && next < lines_.size() && lines_[next].text.empty()) ++next;
    const bool follows_heading =
        !unused_heading_.empty() && (unused_heading_.ends_with(':') || unused_heading_.starts_with("##"));
    if (follows_heading || next == lines_.size() || has_kind(at)) return false;
    return (has_kind(next) || priced(lines_[next].text)) && !priced(lines_[at].text);
  }

  UnitFile* file_;
  Passage list_;
  std::vector<Item> lines_;
  NoteOutline outline_;
  std::vector<Grid> grids_;
  bool is_numbered_ = false;
  bool has_bullets_ = false;
  bool has_heading_;
  std::string_view unused_heading_;  // no unit has come under it yet
};

Grid aligned_grid(std::string_view text) {
  Grid grid;
  for (const std::string_view line : split(text, '\n')) {
    keep_within(limits::file_rows, grid.lines.size());
    grid.lines.push_back({between_wide_gaps(trim(line)), static_cast<std::size_t>(line.data() - text.data())});
  }
  return grid;
}

bool has_header(const Grid& grid) {
  if (!grid.lines.empty() && is_among(lower(grid.lines.front()[0]), {"name", "names"})) return true;
  return std::ranges::any_of(grid.lines, [](const Grid::Line& line) {
    return line.filled() > 1 && std::ranges::any_of(line.cells, [](const std::string& cell) {
             return cell.size() < 20 &&
                    is_among(slug(without_marks(cell)), {"side", "name", "unit", "kind", "type", "squad"});
           });
  });
}

/// All of a note but its headings and tables.
void pass_over_prose(std::span<const Grid> tables, UnitFile& file) {
  std::set<std::size_t> rows;
  for (const Grid& table : tables) {
    for (const Grid::Line& line : table.lines) rows.insert(line.offset);
  }
  for (const std::string_view line : split(file.source.text, '\n')) {
    const auto from = static_cast<std::size_t>(line.data() - file.source.text.data());
    const auto row = rows.lower_bound(from);
    if ((row == rows.end() || *row > from + line.size()) && !line.starts_with('#')) file.pass_over(line);
  }
}

bool starts_as_json(std::string_view text) {
  text = trim(text);
  if (text.empty() || !is_one_of(text[0], "[{")) return false;
  return trim(text.substr(1)).starts_with(text[0] == '[' ? '{' : '"');
}

}  // namespace

std::vector<Grid> unit_grids(std::string_view bytes, UnitFile& file) {
  Source& source = file.source;
  const bool is_zip = is_workbook(bytes, source.name);
  const auto roster = is_zip ? unzipped_roster(bytes) : std::nullopt;
  if (is_zip && !roster) return workbook_grids(bytes, source);
  source = decode_source(source.name, roster ? *roster : bytes);
  if (roster || is_roster_xml(source)) {
    read_roster_xml(file);
    return {};
  }
  const std::string_view text = source.text;
  if (file_kind(source.name.substr(source.name.rfind('.') + 1)) == FileKind::json || starts_as_json(text)) {
    keep_within(limits::army_items, std::ranges::count(text, ','));
    const Json json = read_json_draft(source).json;
    if (roster_in(json) == nullptr) return json_unit_grids(json, file);
    read_roster_json(*roster_in(json), file);
    return {};
  }
  keep_within(limits::army_lines, std::ranges::count(text, '\n'));
  const Comments comments(text);
  const auto hides = [&](std::size_t offset) { return comments.at(text.find_first_not_of(" \t", offset)) != nullptr; };
  if (has_markdown_table(text)) {
    auto tables = markdown_grids(source, {with_comments_opened(source.text, comments, {"|", "# "}), 0, hides});
    pass_over_prose(tables, file);
    return tables;
  }
  const Source opened{source.name, with_comments_opened(source.text, comments, {",", ";", "\t", "|", "  "})};
  Grid grid = csv_grid(opened);
  if (!has_header(grid)) grid = aligned_grid(opened.text);
  for (Grid::Line& line : grid.lines) {
    if (hides(line.offset)) line.hide_all();
  }
  if (has_header(grid)) return {std::move(grid)};
  keep_within(limits::army_bytes, text.size());
  const std::string list =
      with_comments_opened(source.text, comments, {"- ", "* ", "+ ", "• ", ". ", ",", " (", " [", ":", "#"});
  if (read_army_text({list, 0, hides}, file)) return {};
  return ListReader(file, {list, 0, hides}).grids();
}

}  // namespace murphy
