// Named units, as a file that reads back as the same units.
#include <algorithm>
#include <map>

#include "flags.hpp"
#include "murphy/base/names.hpp"
#include "murphy/import/export.hpp"
#include "secrecy.hpp"

namespace murphy {
namespace {

/// A column for each field, and a second where some units have it as a secret.
class FieldColumns {
 public:
  explicit FieldColumns(std::span<const Unit> units) {
    for (const Unit& unit : units) {
      for (const Unit::Field& field : unit.fields) {
        if (places_.emplace(key_of(field), headings.size()).second) headings.push_back(heading_of(field));
      }
    }
  }

  [[nodiscard]] Words cells_of(const Unit& unit) const {
    Words cells(headings.size());
    for (const Unit::Field& field : unit.fields) cells[places_.at(key_of(field))] = field.value;
    return cells;
  }

  Words headings;

 private:
  static std::string heading_of(const Unit::Field& field) {
    if (field.is_secret) return field.name + " (secret)";
    const bool seems_secret = is_marked(field.name, Label::column_of_words) || unit_flag(field.name) != Flag::none;
    return seems_secret ? field.name + " (public)" : field.name;
  }

  static std::pair<std::string, bool> key_of(const Unit::Field& field) {
    return {name_key(field.name), field.is_secret};
  }

  std::map<std::pair<std::string, bool>, std::size_t> places_;
};

/// It says "no" only where the reader would otherwise hide the unit.
std::string hidden_cell(const Unit& unit, const UnitRules& rules) {
  if (unit.is_hidden) return "yes";
  const auto is_its_side = [&](const std::string& side) { return same_name(side, unit.side); };
  const auto seems_to_hide = [](const Unit::Field& field) { return says_unit_is_hidden(field.value); };
  const bool is_in_doubt =
      std::ranges::any_of(rules.hidden_sides, is_its_side) || std::ranges::any_of(unit.fields, seems_to_hide);
  return is_in_doubt ? "no" : "";
}

}  // namespace

Exported export_units(std::span<const Unit> units, const UnitRules& rules) {
  const FieldColumns fields(units);
  const bool has_groups =
      std::ranges::any_of(units, [&](const Unit& unit) { return unit.group != rules.group_of(unit); });
  const bool has_hidden =
      std::ranges::any_of(units, [&](const Unit& unit) { return !hidden_cell(unit, rules).empty(); });
  const bool has_lost = std::ranges::any_of(units, &Unit::is_lost);
  Exported out;
  const auto write = [&](Words line, const Words& own, const std::string& group, const std::string& hidden,
                         const char* lost) {
    line.insert(line.end(), own.begin(), own.end());
    if (has_groups) line.push_back(group);
    if (has_hidden) line.push_back(hidden);
    if (has_lost) line.emplace_back(lost);
    out.lines.push_back(std::move(line));
  };
  write({"Side", "Name", "Kind"}, fields.headings, "Group", "Hidden", "Lost");
  for (const Unit& unit : units)
    write({unit.side, unit.name, unit.kind}, fields.cells_of(unit), unit.group, hidden_cell(unit, rules),
          unit.is_lost ? "yes" : "");
  return out;
}

}  // namespace murphy
