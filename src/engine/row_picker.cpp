#include "murphy/engine/row_picker.hpp"

#include <algorithm>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/expr/reach.hpp"
#include "murphy/pack/columns.hpp"
#include "murphy/pack/coverage.hpp"

namespace murphy {
namespace {

/// A total, or the two of "3 5" where dice are read apart.
std::optional<std::int64_t> total_in(std::string_view word, const Scale& scale) {
  word = trim(word);
  const std::size_t gap = word.find_first_of(" ,;/");
  if (gap == std::string_view::npos) return parse_number(word);
  const std::int64_t base = scale.digits == 2 ? 10 : scale.pair_base;
  const auto first = parse_number(word.substr(0, gap));
  const auto second = parse_number(trim(word.substr(gap + 1)));
  const Range faces{0, base - 1};
  return first && second && Range{0, 999}.holds(*first) && faces.holds(*second)
             ? std::optional((*first * base) + *second)
             : std::nullopt;
}

/// By its name, or by its first cell.
std::optional<std::size_t> row_named(const Table& table, std::string word) {
  std::ranges::replace(word, ',', ' ');
  const auto found = std::ranges::find_if(table.rows, [&](const Row& row) {
    const Template& first = row.cells.empty() ? row.say.text : row.cells.front();
    return !row.ranges.empty() &&
           (Table::is_called(row, word) || same_name(replaced(first.as_written(), ",", " "), word));
  });
  return found != table.rows.end() ? std::optional(static_cast<std::size_t>(found - table.rows.begin())) : std::nullopt;
}

std::string name_of_row(const Table& table, const Row& row) {
  if (!row.aka.empty()) return row.aka.front();
  if (row.is_named_by_title && row.say.title.holes.empty()) return row.say.title.words;
  return table.label_of(row, row.cells.empty() ? std::nullopt : std::optional<std::size_t>(0));
}

Words names_of_rows(const Table& table) {
  Words names;
  for (const Row& row : table.rows) names.push_back(name_of_row(table, row));
  return names;
}

std::set<std::string> keys_of(const Words& names) {
  std::set<std::string> keys;
  for (const std::string& name : names) keys.insert(name_key(name));
  return keys;
}

}  // namespace

TableOptions TableOptions::shared() const {
  return {without, overlap, gap};
}

void check_exclusions(const Words& without, std::span<const Pack* const> packs) {
  std::vector<std::pair<const Table*, const Row*>> rows;
  for (const Pack* pack : without.empty() ? packs.first(0) : packs) {
    for (const Table& table : pack->tables) {
      for (const Row& row : table.rows) rows.emplace_back(&table, &row);
    }
  }
  std::set<std::string> unmet = keys_of(without);
  for (const auto& [table, row] : rows) {
    for (const std::string& key : table->keys_that_leave_out(*row)) unmet.erase(key);
  }
  for (const auto& name : without) {
    if (!unmet.contains(name_key(name))) continue;
    Words tags;
    Words outcomes;
    for (const auto& [table, row] : rows) {
      tags.insert(tags.end(), row->tags.begin(), row->tags.end());
      outcomes.push_back(table->label_of(*row));
    }
    std::ranges::sort(tags);
    tags.erase(std::ranges::unique(tags).begin(), tags.end());
    const bool meant_outcome = tags.empty() || (!nearest_name(name, tags) && nearest_name(name, outcomes));
    fail(Blame::command,
         {.message = unknown_name("tag or outcome", name, meant_outcome ? outcomes : tags), .option = "without"});
  }
}

void fail_nothing_left(const Table& table) {
  if (table.is_deck) fail(Blame::command, "no card is left to draw from '{}'", table.name);
  fail(Blame::command, "nothing is left to roll on table '{}'", table.name);
}

RowPicker::RowPicker(const Pack& pack, TableId id, const TableOptions& options)
    : pack_(&pack),
      id_(id),
      table_(&pack.table(id)),
      overlap_(options.overlap.value_or(table_->overlap)),
      gap_(options.gap.value_or(table_->gap)),
      modifier_(options.modifier) {
  if (!table_->faults.empty()) throw Error(Blame::file, locate(pack.source, table_->faults));
  choose_column_and_row(options);
  // Lists that stand side by side in a spreadsheet need not be equally long.
  for (std::size_t row = table_->rows.size(); column_ && pack.imported && table_->is_list && row-- > 1;) {
    const std::vector<Template>& cells = table_->rows[row].cells;
    if (cells.empty() || !cells[*column_].empty() || !table_->rows[row].say.secret.empty()) break;
    excluded_.resize(table_->rows.size());
    excluded_[row] = true;
  }
  const std::set<std::string> unwanted = keys_of(options.without);
  const auto is_unwanted = [&](const std::string& key) { return unwanted.contains(key); };
  for (std::size_t row = 0; !unwanted.empty() && row < table_->rows.size(); ++row) {
    if (std::ranges::none_of(table_->keys_that_leave_out(table_->rows[row]), is_unwanted)) continue;
    excluded_.resize(table_->rows.size());
    excluded_[row] = true;
  }
  if (table_->is_deck && (options.dice || modifier_ != 0 || options.row)) {
    fail(Blame::command, {.message = phrase("'{}' is a deck of cards, and has no dice to change", table_->name),
                          .option = options.dice ? "using" : (options.row ? "row" : "mod")});
  }
  if (!table_->is_deck || options.unique) check_rollable(options);
}

Table& RowPicker::adapt() {
  if (!adapted_) adapted_ = std::make_shared<Table>(*table_);
  table_ = adapted_.get();
  return *adapted_;
}

void RowPicker::choose_column_and_row(const TableOptions& options) try {
  const Words headings = table_->headings();
  std::optional<std::string> column = options.column;
  std::optional<std::string> row = options.row;
  // Where the rolls ran across the top, what the user sees as a row is a column here.
  const auto is_heading = [&](const std::string& heading) { return same_name(heading, *row); };
  if (row && (table_->reading.turned ? headings.size() > 1 || is_heading(headings.empty() ? "" : headings[0])
                                     : !total_in(*row, table_->scale) && !row_named(*table_, *row) &&
                                           std::ranges::any_of(headings, is_heading)))
    std::swap(row, column);
  if (column) choice_ = choose_column(headings, *column, options.shift);
  if (!column && options.shift != 0)
    fail(Blame::command,
         {.message = "there is no column to shift from", .remedy = Remedy::choose_column, .option = "shift"});
  if (table_->roll_columns.empty()) {
    if (column) column_ = choice_.index;
  } else if (!column) {
    fail(Blame::command, {.message = phrase("table '{}' has rolls for {}", table_->name, listed(headings)),
                          .remedy = Remedy::choose_column});
  } else {
    Table& own = adapt();
    own.take_rolls(own.roll_columns[choice_.index]);
    own.segments = segments_of(own.rows);
  }
  if (options.dice && table_->is_list && deal_totals(*options.dice, adapt()))
    adapted_->segments = segments_of(adapted_->rows);
  if (!table_->is_deck && table_->segments.empty()) fail_nothing_left(*table_);
  dice_ = options.dice ? options.dice : table_->dice;
  scale_ = options.dice && table_->scale.pair_base == 0 ? table_->scale.for_other(*options.dice) : table_->scale;
  // Where each row gives only its start, the last of them is no sign of the die's top face.
  if (gap_ == Gap::down && !options.dice && table_->dice_inferred && !is_common_die(extent().high) && extent().low == 1)
    dice_.reset();
  if (row && !table_->is_deck) return look_up(*row);
  if (!table_->is_looked_up) return;
  fail(Blame::command, {.message = phrase("table '{}' is not rolled, but looked up", table_->name),
                        .remedy = Remedy::look_up_row,
                        .subject = names_of_rows(*table_).front()});
} catch (const UnplacedError& error) {
  fail(Blame::command, "{}", error.what());
}

void RowPicker::look_up(const std::string& row) {
  auto total = table_->is_looked_up && row_named(*table_, row) ? std::nullopt : total_in(row, scale_);
  if (const auto named = total ? std::nullopt : row_named(*table_, row)) total = table_->total_for(*named);
  const auto meant = total ? std::nullopt : name_typed(row, names_of_rows(*table_));
  if (const auto named = meant ? row_named(*table_, *meant) : std::nullopt) total = table_->total_for(*named);
  if (!total) fail(Blame::command, {.message = unknown_name("row", row, names_of_rows(*table_)), .option = "row"});
  if (modifier_ == 0 && !table_->natural_row(*total) &&
      table_->segment_for(scale_.number_for(*total, 0), gap_) == nullptr)
    fail(Blame::command, {.message = phrase("no row of table '{}' covers {}", table_->name, row), .option = "row"});
  // Dice that are just a number throw nothing, and are weighed like any others.
  dice_ = Formula{row, {Expr::Number{*total}}};
}

const Formula& RowPicker::dice() const {
  if (dice_) return *dice_;
  if (table_->is_deck) fail(Blame::command, "the deck '{}' has no cards until its game puts some in", table_->name);
  throw Error(Blame::file, locate(pack_->source, {missing_dice(*table_)}));
}

void RowPicker::refuse_gaps_and_overlaps(const Ranges& totals) const {
  Faults faults;
  for (const GapOrOverlap& trouble : gaps_and_overlaps(*table_, totals, overlap_, gap_)) {
    Remedy& remedy = faults.emplace_back(describe(*table_, trouble)).remedy;
    // No advice to do what has been done.
    if (remedy == Remedy::name_dice_and_fill_gaps && dice_->text != table_->dice->text) remedy = Remedy::fill_gaps;
    if (trouble.rows.empty() && gap_ != Gap::refuse) remedy = Remedy::change_dice;
  }
  if (!faults.empty()) throw Error(Blame::file, locate(pack_->source, std::move(faults)));
}

std::vector<bool> RowPicker::possible_rows(std::int64_t modifier) const {
  const auto reached = reach(dice().expr);
  const Ranges totals =
      reached ? scale_.numbers_for(table_->without_naturals(*reached, dice()), modifier, extent()) : Ranges{extent()};
  std::vector<bool> possible(table_->rows.size());
  for (const std::size_t row : table_->natural_rows) possible[row] = !excludes(row);
  const auto note = [&](std::int64_t number) {
    if (const auto landing = land_on_numbers(number, 0)) possible[landing->row] = true;
  };
  for (const Segment& segment : table_->segments) {
    if (!intersection({segment.range}, totals).empty()) note(segment.range.low);
  }
  if (gap_ == Gap::down || gap_ == Gap::up) {
    for (const Range& range : totals) note(range.low), note(range.high);
  }
  return possible;
}

void RowPicker::check_rollable(const TableOptions& options) const {
  // Where the totals cannot be listed, each is checked as it comes.
  if (const auto reached = reach(dice().expr))
    refuse_gaps_and_overlaps(scale_.numbers_for(table_->without_naturals(*reached, dice()), modifier_, extent()));
  if (!may_roll_again() && !options.unique) return;
  const auto count = std::ranges::count(possible_rows(modifier_), true);
  if (count == 0) fail_nothing_left(*table_);
  if (count < options.unique.value_or(1)) {
    fail(Blame::command,
         {.message = phrase("table '{}' can give only {}", table_->name, counted(count, "different row")),
          .option = "unique"});
  }
}

std::optional<RowPicker::Landing> RowPicker::land(std::int64_t total, std::int64_t modifier) const {
  if (table_->natural_rows.empty()) return land_on_numbers(total, modifier);
  const std::int64_t bare = scale_.number_for(calculate(Op::subtract, total, number_added(dice())), 0);
  const auto row = table_->natural_row(bare);
  if (!row) return land_on_numbers(total, modifier);
  return excludes(*row) ? std::nullopt : std::optional(Landing{*row, bare});
}

std::optional<RowPicker::Landing> RowPicker::land_on_numbers(std::int64_t total, std::int64_t modifier) const {
  const std::int64_t number = scale_.number_for(total, modifier);
  Landing landing{0, modifier != 0 ? scale_.clamped(number, extent()) : number};
  const Segment* segment = table_->segment_for(landing.total, gap_);
  landing.off_table = landing.total != number && gap_ != Gap::down && gap_ != Gap::up;
  if (segment != nullptr) landing.total = std::clamp(landing.total, segment->range.low, segment->range.high);
  if (segment == nullptr || (segment->rows > 1 && overlap_ == Overlap::refuse)) {
    refuse_gaps_and_overlaps({{landing.total, landing.total}});
    return std::nullopt;
  }
  const auto row = excludes(segment->first_row) ? next_row(landing.total, segment->first_row) : segment->first_row;
  if (!row) return std::nullopt;
  landing.row = *row;
  return landing;
}

std::optional<std::size_t> RowPicker::next_row(std::int64_t total, std::size_t after) const {
  if (overlap_ != Overlap::all || table_->rows[after].is_natural) return std::nullopt;
  const Segment* segment = table_->segment_at(total);
  if (segment == nullptr || segment->rows == 1) return std::nullopt;
  for (std::size_t row = after + 1; row <= segment->last_row; ++row) {
    if (!excludes(row) && !table_->rows[row].is_natural && holds(table_->rows[row].ranges, total)) return row;
  }
  return std::nullopt;
}

}  // namespace murphy
