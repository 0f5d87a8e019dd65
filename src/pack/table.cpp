#include "murphy/pack/table.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/chance/cards.hpp"

namespace murphy {

void Table::take_rolls(RollColumn rolls) {
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].ranges = std::move(rolls.ranges[i]);
  dice = std::move(rolls.dice);
  dice_inferred = rolls.dice_inferred;
  scale = rolls.scale;
}

Words Table::headings() const {
  Words names;
  for (const RollColumn& column : roll_columns) names.push_back(column.heading);
  return names.empty() ? columns : names;
}

const Segment* Table::segment_at(std::int64_t total) const {
  // Many tables have one row for each number from 1.
  if (total >= 1 && total <= std::ssize(segments)) {
    if (const Segment& likely = segments[static_cast<std::size_t>(total - 1)]; likely.range.holds(total))
      return &likely;
  }
  const auto found = std::ranges::lower_bound(segments, total, {}, [](const Segment& s) { return s.range.high; });
  return found != segments.end() && found->range.holds(total) ? &*found : nullptr;
}

const Segment* Table::segment_for(std::int64_t total, Gap rule) const {
  const Segment* own = segment_at(total);
  if (own != nullptr || (rule != Gap::down && rule != Gap::up)) return own;
  const auto above = std::ranges::lower_bound(segments, total, {}, [](const Segment& s) { return s.range.high; });
  if (rule == Gap::up) return above != segments.end() ? &*above : nullptr;
  return above != segments.begin() ? &*std::prev(above) : nullptr;
}

std::string Table::roll_text(const Row& row, const Ranges& ranges) const {
  return (row.is_natural ? "natural " : "") + scale.text_of(ranges);
}

std::optional<std::size_t> Table::natural_row(std::int64_t number) const {
  const auto found =
      std::ranges::find_if(natural_rows, [&](std::size_t row) { return holds(rows[row].ranges, number); });
  return found != natural_rows.end() ? std::optional(*found) : std::nullopt;
}

Ranges Table::without_naturals(const Ranges& totals, const Formula& thrown) const {
  if (natural_rows.empty()) return totals;
  const auto total_of = [added = number_added(thrown)](std::int64_t number) {
    return number == Range::open_low || number == Range::open_high ? number : calculate(Op::add, number, added);
  };
  Ranges taken;
  for (const std::size_t row : natural_rows) {
    for (const Range& range : rows[row].ranges) taken.push_back({total_of(range.low), total_of(range.high)});
  }
  if (scale.zero_face != 0 && natural_row(0)) taken.push_back({scale.zero_face, scale.zero_face});
  return difference(totals, merged(std::move(taken)));
}

std::int64_t Table::total_for(std::size_t row) const {
  const auto own = std::ranges::find(segments, row, &Segment::first_row);
  const Range range = own != segments.end() ? own->range : rows[row].ranges.front();
  return range.low == Range::open_low ? range.high : range.low;
}

std::optional<std::size_t> Table::row_for_card(std::string_view card) const {
  const auto found = row_of_card.find(card);
  return found != row_of_card.end() ? found->second : other_cards_row;
}

bool Table::is_called(const Row& row, std::string_view word) {
  const auto is_word = [&](const std::string& other) { return !other.empty() && same_name(other, word); };
  return is_word(row.id()) || is_word(row.say.title.words) || std::ranges::any_of(row.aka, is_word);
}

std::optional<std::size_t> Table::find_row(const Value& key) const {
  if (!key.known()) return std::nullopt;
  if (key.is(Value::Kind::number)) {
    const Segment* segment = segment_for(scale.number_for(key.number(), 0), gap);
    return segment != nullptr ? segment->first_row : natural_row(key.number());
  }
  const std::string wanted = key.text();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (is_called(rows[i], wanted)) return i;
  }
  const std::string card = card_name(wanted);
  return row_of_card.contains(card) || std::ranges::binary_search(cards, card) ? row_for_card(card) : std::nullopt;
}

std::optional<std::string> Table::replaced_part() const {
  const std::size_t colon = replaces.find(':');
  return colon != std::string::npos ? std::optional(std::string(trim(replaces.substr(0, colon)))) : std::nullopt;
}

Record Table::record_of(const Row& row) const {
  constexpr std::size_t most_added = 7;
  Record record;
  record.reserve(row.fields.size() + most_added);
  record.assign(row.fields.begin(), row.fields.end());
  record.emplace_back("name", Value(row.say.title.empty() ? label_of(row) : row.say.title.as_written()));
  if (!row.id().empty()) record.emplace_back("id", Value(row.id()));
  if (!row.say.title.empty()) record.emplace_back("title", Value(row.say.title.as_written()));
  if (row.say.text.holes.empty()) record.emplace_back("text", Value(row.say.text.words));
  if (!row.cards.empty()) record.emplace_back("card", Value(row.cards.front()));
  if (!row.cells.empty()) {
    Record cells;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (row.cells[i].holes.empty()) cells.emplace_back(columns[i], Value(row.cells[i].words));
    }
    record.emplace_back("cells", Value(std::move(cells)));
  }
  if (!row.aka.empty()) record.emplace_back("aka", from_json(Json::of_words(row.aka)));
  return record;
}

Words Table::keys_that_leave_out(const Row& row) const {
  Words keys = {name_key(label_of(row))};
  for (const std::string& tag : row.tags) keys.push_back(name_key(tag));
  return keys;
}

std::string Table::label_of(const Row& row, std::optional<std::size_t> column) const {
  if (column && !row.cells.empty()) return row.cells[*column].as_written();
  if (!row.id().empty()) return row.id();
  if (!row.say.title.empty()) return row.say.title.as_written();
  if (row.cells.empty()) return row.say.text.as_written();
  Words cells;
  for (const Template& cell : row.cells) cells.push_back(cell.as_written());
  return under_headings(cells);
}

std::string Table::under_headings(const Words& cells) const {
  Words parts;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!cells[i].empty()) parts.push_back(columns[i].empty() ? cells[i] : phrase("{}: {}", columns[i], cells[i]));
  }
  return join(parts, "; ");
}

bool answers_to(const Value& value, std::string_view wanted) {
  const Value name{std::string(wanted)};
  if (!value.is(Value::Kind::record)) return same_name(value.text(), wanted);
  return value.equals(name) || value.field("id").equals(name) || Value(value.field("aka").as_list()).at(name).known();
}

std::string name_to_give(const Value& choice) {
  return (choice.is(Value::Kind::record) && choice.field("id").known() ? choice.field("id") : choice).text();
}

std::string full_name(const Table& table) {
  return table.name.starts_with(table.part + ":") ? table.name : phrase("{}:{}", table.part, table.name);
}

}  // namespace murphy
