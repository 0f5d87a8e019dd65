#include "outcomes.hpp"

#include <algorithm>
#include <numeric>

#include "murphy/base/json_writer.hpp"
#include "slice.hpp"

namespace murphy {

RowOutcomes::RowOutcomes(const RowPicker& picker) {
  const Table& table = picker.table();
  std::unordered_map<std::string, std::size_t> by_label;
  for (const Row& row : table.rows) {
    const auto [entry, is_new] = by_label.emplace(table.label_of(row, picker.column()), lines.size());
    line_of_row.push_back(entry->second);
    if (is_new) lines.push_back({"", row.say.title.as_written(), entry->first});
  }
}

std::vector<std::size_t> RowOutcomes::lines_at(const RowPicker& picker, std::int64_t total, std::size_t row) const {
  std::vector<std::size_t> found;
  for (std::optional next = row; next; next = picker.next_row(total, *next)) found.push_back(line_of_row[*next]);
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

ValueOutcome::ValueOutcome(const Value& value) : text(Odds::no_value) {
  if (!value.known()) return;
  rank = value.is(Value::Kind::number) ? 1 : 2;
  for (const Value& item : value.as_list()) {
    if (item.is(Value::Kind::number)) numbers.push_back(item.number());
  }
  const bool is_compound = value.is(Value::Kind::list) || value.is(Value::Kind::record) || value.is(Value::Kind::table);
  text = is_compound ? json_text(value) : value.text();
}

void lay_out_as_totals(Odds& odds) {
  double sum = 0;
  bool always = true;
  for (const Odds::Line& line : odds.lines) {
    const auto number = parse_number(line.outcome);
    if (!number && line.outcome != Odds::no_value) return;
    always = always && number;
    sum += static_cast<double>(number.value_or(0)) * line.share;
  }
  odds.totals = true;
  if (always) odds.mean = sum;
}

std::size_t EventOutcomes::number_of(const Event& event) {
  const auto [entry, is_new] = numbers_.try_emplace({event.who, event.outcome}, lines_.size());
  if (is_new) {
    lines_.push_back({event.who, contains(event.title, left_out) ? "" : event.title, event.outcome});
    origins_.push_back(event.origin);
  }
  origins_[entry->second] = std::min(origins_[entry->second], event.origin);
  return entry->second;
}

std::vector<std::size_t> EventOutcomes::in_order(const Pack& pack, const Play& play) const {
  // Sides are ranked by where they first stand in the setup and the arguments, and outcomes by where in the pack.
  const std::string given = json_text(play.state.saved) + json_text(play.arguments);
  const auto position = [](const std::string& text, const std::string& name) {
    return name.empty() ? 0 : text.find(json_text(name));
  };
  const bool all_numbers =
      std::ranges::all_of(lines_, [](const Odds::Line& line) { return parse_number(line.outcome).has_value(); });
  std::vector<std::tuple<std::size_t, std::string, std::int64_t, std::size_t, std::size_t, std::string>> ranks;
  for (const auto& line : lines_) {
    // One step may say many outcomes, such as those of a table that it has rolled.
    const std::size_t origin = origins_[ranks.size()];
    const bool shares_origin = lines_.size() < 1'000 && std::ranges::count(origins_, origin) > 1;
    ranks.emplace_back(position(given, line.who), line.who, all_numbers ? parse_number(line.outcome).value_or(0) : 0,
                       origin, shares_origin ? position(pack.source.text, line.outcome) : 0, line.outcome);
  }
  std::vector<std::size_t> order(lines_.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) { return ranks[a] < ranks[b]; });
  return order;
}

}  // namespace murphy
