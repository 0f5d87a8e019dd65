#include "murphy/engine/own_units.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"

namespace murphy {
namespace {

std::span<const Row> rows_of_own_units(const Pack& pack) {
  return pack.units.own ? pack.table(*pack.units.own).rows : std::span<const Row>();
}

/// Empty if the row has no such field.
std::string text_in_row(const Row& row, std::string_view field) {
  const Value* value = find_in(row.fields, field);
  return value != nullptr && value->known() ? value->text() : "";
}

Unit filled_from(const Row& row, Unit unit, const Pack& pack) {
  unit.name = row.say.title.as_written();
  unit.side = text_in_row(row, "side");
  if (unit.kind.empty()) unit.kind = text_in_row(row, "kind");
  for (const UnitRules::Field& field : pack.units.fields) {
    const auto is_given = [&](const Unit::Field& own) { return same_name(own.name, field.name) && !own.value.empty(); };
    if (std::ranges::none_of(unit.fields, is_given))
      unit.fields.push_back({field.name, text_in_row(row, lower(field.name))});
  }
  return unit;
}

}  // namespace

Unit as_pack_has_it(Unit unit, const Pack& pack) {
  for (const Unit::Field& field : unit.fields) {
    if (!field.value.empty()) pack.units.check_field(unit.name, field);
  }
  if (!pack.units.own) return unit;
  const Table& table = pack.table(*pack.units.own);
  const auto place = table.find_row(Value(std::string(trim(unit.name))));
  if (!place) {
    Words names;
    for (const Row& row : table.rows) names.push_back(row.say.title.as_written());
    throw UnplacedError(
        phrase("{} is played with its own units: {}", pack.title, unknown_name("unit", unit.name, names)));
  }
  const Row& row = table.rows[*place];
  if (const std::string side = text_in_row(row, "side"); !same_name(trim(unit.side), side))
    throw UnplacedError(phrase("the side of {} must be {}, and not '{}'", unit.name, side, shortened(unit.side)));
  return filled_from(row, std::move(unit), pack);
}

void fill_empty_sides(Roster& roster, const Pack& pack) {
  const Roster given = roster;
  for (const Row& row : rows_of_own_units(pack)) {
    if (!given.has_side(text_in_row(row, "side"))) roster.add(filled_from(row, {}, pack), pack.units);
  }
}

void add_missing_own_units(Roster& roster, const Pack& pack) {
  for (const Row& row : rows_of_own_units(pack)) {
    Unit unit = filled_from(row, {}, pack);
    const UnitIds namesakes = roster.called(phrase("{}:{}", unit.side, unit.name));
    for (const UnitId id : namesakes) roster.replace(id, filled_from(row, roster[id], pack), pack.units);
    if (namesakes.empty()) roster.add(std::move(unit), pack.units);
  }
}

}  // namespace murphy
