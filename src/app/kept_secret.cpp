#include "murphy/app/kept_secret.hpp"

#include <algorithm>

namespace murphy {
namespace {

constexpr std::size_t longest_name = 40;

/// The first few, and how many more there are.
Words first_few(Words items, std::string_view others) {
  constexpr std::size_t most = 4;
  const auto more = std::ssize(items) - static_cast<std::int64_t>(most - 1);
  if (items.size() <= most) return items;
  items.resize(most - 1);
  items.push_back(phrase("{} {}", more, others));
  return items;
}

/// "the table ambush", or "the tables ambush and mines". Empty if there are none.
std::string named(std::string_view noun, Words names) {
  if (names.empty()) return "";
  for (std::string& name : names) name = shortened(replaced(name, "\n", " "), longest_name);
  const std::string_view plural = names.size() > 1 ? "s" : "";
  return phrase("the {}{} {}", noun, plural, listed(first_few(std::move(names), "more")));
}

Words secrets_of_tables(const Pack& pack) {
  Words columns;
  Words whole;
  Words rows;
  for (const Table& table : pack.named_tables()) {
    const Reading& reading = table.reading;
    const std::string name = shortened(table.name, longest_name);
    if (table.is_secret) {
      whole.push_back(table.name);
      continue;
    }
    if (!reading.secret_columns.empty())
      columns.push_back(phrase("{} of {}", named("column", reading.secret_columns), name));
    if (reading.secret_rows > 0) rows.push_back(phrase("{} of {}", counted(reading.secret_rows, "row"), name));
    if (reading.secret_asides > 0)
      rows.push_back(phrase("part of {} of {}", counted(reading.secret_asides, "row"), name));
  }
  Words parts = first_few(std::move(columns), "more tables' columns");
  parts.push_back(named("table", std::move(whole)));
  std::ranges::move(first_few(std::move(rows), "more sets of rows"), std::back_inserter(parts));
  return parts;
}

Words secrets_of_units(std::span<const Unit> units) {
  Words fields;
  Words hidden;
  for (const Unit& unit : units) {
    if (unit.is_hidden) hidden.push_back(unit.name);
    for (const Unit::Field& field : unit.fields) {
      if (field.is_secret) fields.push_back(phrase("'{}'", field.name));
    }
  }
  std::ranges::sort(fields);
  fields.erase(std::ranges::unique(fields).begin(), fields.end());
  return {named("field", std::move(fields)), named("hidden unit", std::move(hidden))};
}

}  // namespace

std::string kept_secret(std::span<const Pack* const> packs, std::span<const Unit> units) {
  Words parts;
  for (const Pack* pack : packs)
    std::ranges::move(pack->imported ? secrets_of_tables(*pack) : Words(), std::back_inserter(parts));
  std::ranges::move(secrets_of_units(units), std::back_inserter(parts));
  std::erase(parts, "");
  if (parts.empty()) return "";
  // The parts are lists themselves, so even two have a comma between them.
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return phrase("Kept from the players: {}.", join(parts, ", "));
}

}  // namespace murphy
