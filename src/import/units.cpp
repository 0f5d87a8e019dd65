// Orders of battle. Each kind of file becomes grids, which are then read alike.
#include "murphy/import/units.hpp"

#include <algorithm>
#include <map>

#include "cells.hpp"
#include "chart.hpp"
#include "flags.hpp"
#include "grid.hpp"
#include "headings.hpp"
#include "murphy/base/names.hpp"
#include "outline.hpp"
#include "secrecy.hpp"
#include "unit_grids.hpp"

namespace murphy {
namespace {

using Line = Grid::Line;
using Column = std::optional<std::size_t>;

/// The column under the first of these headings that the line has. Failing that, under one of them with a mark.
Column column_headed(const Line& line, std::initializer_list<std::string_view> headings, Column taken = {}) {
  constexpr std::size_t longest = 40;
  Words keys;
  for (const bool may_have_mark : {false, true}) {
    keys.clear();
    for (const std::string& cell : line.cells) {
      const bool is_passed_over = cell.size() >= longest || keys.size() == taken;
      keys.push_back(is_passed_over ? "" : slug(may_have_mark ? without_marks(without_comments(cell).open) : cell));
    }
    for (const std::string_view heading : headings) {
      if (const auto found = std::ranges::find(keys, heading); found != keys.end())
        return static_cast<std::size_t>(found - keys.begin());
    }
  }
  return std::nullopt;
}

struct Columns {
  Line header;
  std::size_t name = 0;
  Column side;
  Column kind;
  Column hidden;  ///< it says which units are
  Column lost;

  static std::optional<Columns> of(const Line& line) {
    const Column name =
        column_headed(line, {"name", "unit-name", "names", "unit", "units", "man", "soldier", "model", "callsign"});
    if (!name) return std::nullopt;
    return Columns{
        line,
        *name,
        column_headed(
            line, {"side", "sides", "squad", "force", "army", "faction", "player", "team", "owner", "nation", "unit"},
            name),
        column_headed(line, {"kind", "type", "unit-type", "class", "category"}),
        column_headed(line, {"hidden", "is-hidden", "ishidden", "hidden-y-n", "hidden-yes-no"}),
        column_headed(line, {"lost", "is-lost"})};
  }

  [[nodiscard]] bool is_secret(std::size_t column) const {
    const Prose heading = without_comments(header[column]);
    return header.hides(column) || is_secret_field(heading.open) || is_marked(heading.secret, Label::sentence);
  }
};

/// Makes one field of "Men" and "Men (secret truth)".
void take_truths(std::vector<Unit::Field>& fields) {
  const auto is_truth = [](const Unit::Field& field) { return lower(field.name).ends_with(truth_mark); };
  std::vector<Unit::Field> truths;
  std::ranges::copy_if(fields, std::back_inserter(truths), is_truth);
  std::erase_if(fields, is_truth);
  for (const Unit::Field& truth : truths) {
    const std::string name = truth.name.substr(0, truth.name.size() - truth_mark.size());
    auto field = std::ranges::find_if(fields, [&](const Unit::Field& each) { return same_name(each.name, name); });
    if (field == fields.end()) field = fields.insert(field, {name, ""});
    field->last_public = std::exchange(field->value, truth.value);
  }
}

class UnitReader {
 public:
  UnitReader(UnitFile& file, const Grid& grid) : file_(&file), grid_(&grid) {}

  void read(bool is_one_of_several) {
    const Grid& grid = *grid_;
    const bool has_side_for_name = is_one_of_several && is_named_for_its_side(grid);
    std::optional<Columns> columns;
    const std::string& name = grid.kind == Grid::Kind::sheet ? grid.name : grid.title;
    // A heading in a note has been judged already, with those above it.
    Outline outline = Outline().within(grid.kind == Grid::Kind::markdown ? "" : name);
    side_ = side_in(name);
    const auto last =
        std::find_if(grid.lines.rbegin(), grid.lines.rend(), [](const Line& line) { return line.filled() > 0; });
    const bool is_all_hidden =
        grid.is_hidden || file_->has_secret_name() ||
        (last != grid.lines.rend() && last->filled() == 1 && is_footer((*last)[first_filled_at(*last)]));
    bool follows_unit = false;
    for (const Line& line : grid.lines) {
      const bool is_set_apart = !std::exchange(follows_unit, line.filled() > 1) || line.after_gap;
      if (is_total(line)) pass_over(&line);
      if (line.filled() == 0 || is_total(line)) continue;
      const Line* next = &line != &grid.lines.back() ? &line + 1 : nullptr;
      auto header = Columns::of(line);
      if (const auto below = next != nullptr && (!columns || is_set_apart) ? Columns::of(*next) : std::nullopt;
          below && heads_columns(line, *next, first_filled_at(*next))) {
        upper_ = &line;
        follows_unit = false;
      } else if (header &&
                 // A unit could be called "Soldier" and be of the "Army", so a later header must stand apart and say so
                 // twice.
                 (!columns || (is_set_apart && (header->side || header->kind)) ||
                  line.cells == columns->header.cells)) {
        if (upper_ != nullptr)
          hide_marked_headings(*std::exchange(upper_, nullptr), header->header, first_filled_at(line));
        if (line.filled() > 1 || !columns) columns = checked(*header);
        if (columns->side) side_ = {};
      } else if (is_heading(line, columns, next)) {
        const std::string& title = line[first_filled_at(line)];
        outline.prose(title);
        if (const UnitWords side = side_in(title); !side.words.empty() && (columns || !has_side_for_name)) {
          side_ = side;
          pass_over(std::exchange(unused_heading_, &line));
        } else {
          pass_over(&line);
        }
      } else if (columns) {
        outline.content();
        add(line, *columns, is_all_hidden || outline.is_secret());
      } else {
        outline.prose(join(line.cells, " - "));
        pass_over(std::exchange(unused_heading_, nullptr));
        pass_over(&line);
      }
    }
    pass_over(unused_heading_);
  }

 private:
  static std::string plain(const std::string& cell) { return undecorated(without_comments(cell).open); }

  [[nodiscard]] std::string value_in(const std::string& cell) const {
    return unit_text(without_comments(cell).open, grid_->kind == Grid::Kind::markdown);
  }

  /// A line that is only a mark of secrecy has been heeded.
  void pass_over(const Line* line) {
    if (line == nullptr || (line->filled() == 1 && is_banner((*line)[first_filled_at(*line)]))) return;
    Words cells = line->cells;
    std::erase(cells, "");
    file_->pass_over(join(cells, ", "));
  }

  /// "Hidden valley" is a side, and "Hidden tanks" are some of one.
  static UnitWords side_in(const std::string& title) {
    UnitWords side = unit_words(subject_of(plain(title)));
    if (secrecy_of(title, Label::title) == Secrecy::open) return {side.words};
    side.is_hidden = side.is_hidden || side.after_hidden.ends_with('s');
    return side;
  }

  /// A heading such as "Secret German reserves" must not become a side, since everyone learns the names of those.
  void settle_side(const Line& line) {
    if (!side_.after_hidden.ends_with('s') && !is_marked(side_.words, Label::title)) return;
    const std::string heading = "-" + name_key(side_.words) + "-";
    for (const auto& [unit, offset] : file_->units) {
      // "German" is all of "Germany" but its last letter.
      const std::string side = name_key(unit.side);
      if (!contains(heading, "-" + side + "-") &&
          !(side.size() > 4 && contains(heading, "-" + side.substr(0, side.size() - 1))))
        continue;
      side_ = {unit.side, side_.is_hidden};
      return;
    }
    fail(line, phrase("'{}' does not say whose units these are. Head them with their side and a mark, as in "
                      "'Germany (hidden)'. If it is the name of a side, put it in a column headed Side",
                      shortened(side_.words)));
  }

  static std::size_t first_filled_at(const Line& line) {
    return static_cast<std::size_t>(std::ranges::find_if_not(line.cells, &std::string::empty) - line.cells.begin());
  }

  /// A sheet with one list, and a name that is not like "Sheet1". What stands above that list is only a title.
  static bool is_named_for_its_side(const Grid& grid) {
    const auto is_header = [](const Line& line) { return Columns::of(line).has_value(); };
    return grid.kind == Grid::Kind::sheet && !without_marks(grid.name).empty() && !is_digit(grid.name.back()) &&
           std::ranges::count_if(grid.lines, is_header) == 1;
  }

  /// An army list often has the sum of its points under it.
  static bool is_total(const Line& line) {
    const auto first = std::ranges::find_if_not(line.cells, &std::string::empty);
    const auto is_figure = [](const std::string& cell) { return cell.empty() || is_digit(plain(cell)[0]); };
    return line.filled() > 1 && says_total(plain(*first)) && std::all_of(std::next(first), line.cells.end(), is_figure);
  }

  /// A cell that stands alone names the side of the units under it.
  static bool is_heading(const Line& line, const std::optional<Columns>& columns, const Line* next) {
    if (line.filled() != 1) return false;
    if (!columns) return true;
    const std::string& cell = line[first_filled_at(line)];
    const bool leads_header = next != nullptr && next->cells == columns->header.cells;
    if (is_banner(cell) || is_marked(cell, Label::sentence)) return true;
    if (contains(cell, " ") && !plain(cell).empty() && subject_of(plain(cell)).empty()) return true;
    if ((line.after_gap || leads_header) && is_marked(cell, Label::title)) return true;
    return columns->side ? !line[*columns->side].empty() : leads_header;
  }

  [[nodiscard]] Columns checked(Columns columns) const {
    // Where the side is given, a column such as Squad or Faction is only a field.
    if (!file_->given_side.empty()) columns.side = column_headed(columns.header, {"side", "sides"});
    Words seen;
    if (limits::unit_fields.exceeded_by(columns.header.filled())) fail(columns.header, describe(limits::unit_fields));
    for (const auto& heading : columns.header.cells) {
      if (heading.empty()) continue;
      if (std::ranges::count(seen, name_key(plain(heading))) > 0)
        fail(columns.header, phrase("two columns are headed '{}'. List all the units in one column, with a column "
                                    "headed Side beside it",
                                    shortened(heading)));
      seen.push_back(name_key(plain(heading)));
    }
    return columns;
  }

  /// "2 x Loki", or a quantity above one.
  static bool stands_for_several(const Line& line, const Columns& columns) {
    const std::string name = replaced(lower(plain(line[columns.name])), "×", "x");
    const std::size_t times = name.find("x ");
    const auto lead = times != std::string::npos ? parse_number(trim(name.substr(0, times))) : std::nullopt;
    const Column quantity = column_headed(columns.header, {"qty", "quantity", "copies"});
    return lead > 1 || (quantity && parse_number(plain(line[*quantity])) > 1);
  }

  /// The name, kind or side in a cell. A mark beside it hides the unit, and so does a cell that shows nothing.
  [[nodiscard]] UnitWords marked_in(const Line& line, std::size_t column) const {
    const Prose cell = without_comments(line[column]);
    const std::string words = value_in(cell.open.empty() ? cell.secret : cell.open);
    UnitWords read = unit_words(words);
    if (read.words.empty()) read = {words};
    const bool comment_is_mark = is_marked(cell.secret, Label::name) && without_marks(cell.secret).empty();
    read.is_hidden = read.is_hidden || (!words.empty() && (line.hides(column) || cell.open.empty() || comment_is_mark));
    return read;
  }

  /// Whether a field says that its unit is hidden or in sight. Nothing if it says anything more, or else.
  std::optional<bool> flag_in(const Line& line, std::size_t column, const Columns& columns) {
    const std::string heading = plain(columns.header[column]);
    const Flag flag = column == columns.hidden ? Flag::is_secret : unit_flag(heading);
    if (line[column].empty() && flag == Flag::is_shown) {
      if (!blank_hides_.contains(column)) blank_hides_[column] = blank_hides_line(flag, grid_->lines, column);
      return blank_hides_[column];
    }
    const std::string whole = plain(line[column]).empty() ? marked_in(line, column).words : plain(line[column]);
    const bool is_hidden = says_unit_is_hidden(whole);
    if (is_hidden && !contains(whole, " ")) return true;
    const auto answer = hides_line(flag, whole);
    if (!answer && !is_hidden && column == columns.hidden)
      fail(line, phrase("under Hidden, write yes or no in place of '{}'. For a note that only you see, head the column "
                        "Secret",
                        shortened(whole)));
    return answer;
  }

  /// Whoever knows of a unit knows these.
  void require_open(const Column& column, const Columns& columns) const {
    if (column && columns.is_secret(*column))
      fail(columns.header,
           phrase("the column '{}' cannot be kept secret, since the players learn a unit's side and kind "
                  "with its name. Leave it open, and hide the units with yes in a column headed Hidden",
                  shortened(plain(columns.header[*column]))));
  }

  /// Nothing unless the cell says yes or no: a number under Lost may count the unit's dead.
  static std::optional<bool> says_lost(const std::string& cell) {
    return parse_number(cell) ? std::nullopt : (same_name(cell, "lost") ? true : yes_or_no(cell));
  }

  /// "Orders" for "Orders (secret)", unless the unit has orders in the open too.
  static std::string field_called(const std::string& heading, const Line& line, const Columns& columns) {
    constexpr std::string_view mark = " (secret)";
    if (!lower(heading).ends_with(mark)) return without_public(heading);
    const std::string bare = heading.substr(0, heading.size() - mark.size());
    const Column open = column_headed(columns.header, {slug(bare)});
    const bool is_taken = open && !columns.is_secret(*open) && (!line[*open].empty() || open == columns.kind);
    return is_taken ? heading : bare;
  }

  /// The side of the unit in this line.
  std::string side_for(const Line& line, const Columns& columns, bool is_under_mark) {
    const bool is_given = !file_->given_side.empty();
    // An empty side is that of the unit above, as when cells have been merged.
    if (columns.side && !line[*columns.side].empty()) {
      side_ = marked_in(line, *columns.side);
      if (is_given && file_->own_side.empty()) file_->own_side = side_.words;
      if (is_given && slug(side_.words) != slug(file_->own_side))
        fail(line, phrase("this file has several sides, so its units cannot all be given to {}",
                          shortened(file_->given_side)));
      side_.is_hidden = side_.is_hidden && !line.hides_all();
    }
    const Line* heading = std::exchange(unused_heading_, nullptr);
    if (is_given || (columns.side && !line[*columns.side].empty())) pass_over(heading);
    if (is_given) return file_->given_side;
    if (!columns.side && (is_under_mark || side_.is_hidden)) settle_side(line);
    if (side_.words.empty()) file_->fail_for_no_side(line.offset);
    return side_.words;
  }

  void add(const Line& line, const Columns& columns, bool is_under_mark) {
    const std::string side = side_for(line, columns, is_under_mark);
    const UnitWords name = marked_in(line, columns.name);
    UnitWords kind = columns.kind ? marked_in(line, *columns.kind) : UnitWords();
    if (!kind.after_hidden.empty()) kind = {kind.after_hidden, true};
    if (says_unit_is_hidden(kind.words)) kind.is_hidden = true;
    Unit unit{side, name.words, kind.words};
    unit.is_revealed =
        columns.hidden && !line[*columns.hidden].empty() && flag_in(line, *columns.hidden, columns) == false;
    unit.is_hidden = is_under_mark || name.is_hidden || (!name.after_hidden.empty() && !unit.is_revealed) ||
                     columns.is_secret(columns.name);
    std::vector<bool> is_flag(std::max(line.cells.size(), columns.header.cells.size()));
    for (std::size_t column = 0; column < is_flag.size(); ++column) {
      if (column == columns.name || column == columns.kind || column == columns.side) continue;
      if (const auto is_lost = column == columns.lost ? says_lost(plain(line[column])) : std::nullopt) {
        unit.is_lost = *is_lost;
        is_flag[column] = true;
        continue;
      }
      // A plain no under Hidden overrules a field that only speaks of hiding.
      if (unit.is_revealed && column != columns.hidden && unit_flag(plain(columns.header[column])) == Flag::none)
        continue;
      const auto flag = flag_in(line, column, columns);
      is_flag[column] = flag && !columns.header[column].empty();
      unit.is_hidden = unit.is_hidden || flag.value_or(says_unit_is_hidden(plain(line[column])));
    }
    for (const Column& column : {columns.kind, columns.side}) {
      if (!unit.is_hidden) require_open(column, columns);
    }
    unit.is_hidden = unit.is_hidden || side_.is_hidden || kind.is_hidden;
    if (stands_for_several(line, columns))
      fail(line,
           "this line seems to stand for several units. Each rolls its own die, so give each a line and a name of its "
           "own");
    Words comments;
    for (std::size_t column = 0; column < line.cells.size(); ++column) {
      const std::string heading = plain(columns.header[column]);
      if (line[column].empty() || is_flag[column]) continue;
      if (heading.empty())
        fail(line, phrase("'{}' stands in a column with no heading. Give it one, or put a cell that holds the "
                          "separator in double quotes",
                          shortened(line[column])));
      const bool is_own = column == columns.name || column == columns.kind || column == columns.side;
      if (const Prose cell = without_comments(line[column]); !cell.secret.empty() && !(is_own && cell.open.empty()))
        comments.push_back(cell.secret);
      // In a hidden row, a field is no more secret than its unit.
      const bool is_secret = columns.is_secret(column) || (line.hides(column) && !line.hides_all()) ||
                             secret_start(plain(line[column])) ||
                             (is_marked(heading, Label::column_of_words) && has_words(line[column]));
      const bool is_only_side = column == columns.side && slug(heading) != "nation";
      if (column != columns.name && column != columns.kind && !is_only_side)
        unit.fields.push_back({field_called(value_in(columns.header[column]), line, columns),
                               is_own ? side_.words : value_in(line[column]), is_secret});
    }
    if (!comments.empty()) unit.fields.push_back({"Comment", join(comments, " "), true});
    take_truths(unit.fields);
    file_->add(std::move(unit), line.offset);
  }

  [[noreturn]] void fail(const Line& line, std::string message) const {
    fail_at(file_->source, line.offset, std::move(message));
  }

  UnitFile* file_;
  const Grid* grid_;
  UnitWords side_;
  std::map<std::size_t, bool> blank_hides_;  // for each column that has been looked over
  const Line* upper_ = nullptr;              // the upper line of a header whose lower line comes next
  const Line* unused_heading_ = nullptr;     // no unit has come under it yet
};

}  // namespace

bool is_secret_field(std::string_view heading) {
  return is_marked(heading, Label::column);
}

UnitList read_units(std::string name, std::string_view bytes, const std::string& side) try {
  UnitFile file{{name, ""}, side};
  const std::vector<Grid> grids = unit_grids(bytes, file);
  for (const Grid& grid : grids) UnitReader(file, grid).read(grids.size() > 1);
  if (file.units.empty())
    fail_openly(Blame::file,
                "{} has no units. It needs a line for each unit, under the headings Side,Name,Kind or under a line "
                "such as 'Germany:' for each side",
                name);
  const std::string remark = file.remark();
  return {std::move(file.source),
          std::move(file.units),
          remark.empty() ? Words() : Words{remark},
          {side.empty() ? name : phrase("{}={}", side, name)}};
} catch (const UnplacedError& error) {
  fail(Blame::file, "{}: {}", name, error.what());
}

}  // namespace murphy
