// Named units, as a file that reads back as the same units.
#include <algorithm>
#include <map>

#include "flags.hpp"
#include "murphy/base/names.hpp"
#include "murphy/import/export.hpp"
#include "secrecy.hpp"
#include "unit_file.hpp"

namespace murphy {
namespace {

/// Its cells, each under its heading. One that was changed in private has what the players believe, and then the truth.
std::vector<std::pair<std::string, std::string>> cells_for(const Unit::Field& field) {
  if (field.is_secret) return {{field.name + " (secret)", field.value}};
  const bool is_mistakable = is_marked(field.name, Label::column_of_words) || unit_flag(field.name) != Flag::none ||
                             same_name(field.name, "lost");
  const std::string heading = is_mistakable ? field.name + " (public)" : field.name;
  if (!field.last_public) return {{heading, field.value}};
  return {{heading, *field.last_public}, {field.name + std::string(truth_mark), field.value}};
}

class FieldColumns {
 public:
  explicit FieldColumns(std::span<const Unit> units) {
    for (const Unit& unit : units) {
      for (const Unit::Field& field : unit.fields) {
        for (const auto& [heading, value] : cells_for(field)) {
          if (places_.emplace(name_key(heading), headings.size()).second) headings.push_back(heading);
        }
      }
    }
  }

  [[nodiscard]] Words cells_of(const Unit& unit) const {
    Words cells(headings.size());
    for (const Unit::Field& field : unit.fields) {
      for (const auto& [heading, value] : cells_for(field)) cells[places_.at(name_key(heading))] = value;
    }
    return cells;
  }

  Words headings;

 private:
  std::map<std::string, std::size_t> places_;
};

/// It says "no" only where the reader would otherwise hide the unit.
std::string hidden_cell(const Unit& unit, const UnitRules& rules) {
  if (unit.is_hidden) return "yes";
  const auto is_its_side = [&](const std::string& side) { return same_name(side, unit.side); };
  const auto seems_to_hide = [](const Unit::Field& field) { return says_unit_is_hidden(field.value); };
  const bool is_in_doubt = !unit_words(unit.name).after_hidden.empty() ||
                           std::ranges::any_of(rules.hidden_sides, is_its_side) ||
                           std::ranges::any_of(unit.fields, seems_to_hide);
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
