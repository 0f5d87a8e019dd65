#include "murphy/render/roster.hpp"

#include <algorithm>
#include <map>

#include "murphy/base/names.hpp"
#include "murphy/render/escape.hpp"

namespace murphy {
namespace {

/// A column for each field, and a second where some units have it as a secret.
class FieldColumns {
 public:
  explicit FieldColumns(std::span<const Unit> units) {
    for (const Unit& unit : units) {
      for (const Unit::Field& field : unit.fields) {
        if (places_.emplace(key_of(field), headings.size()).second)
          headings.push_back(field.is_secret ? field.name + " (secret)" : field.name);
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
  static std::pair<std::string, bool> key_of(const Unit::Field& field) {
    return {name_key(field.name), field.is_secret};
  }

  std::map<std::pair<std::string, bool>, std::size_t> places_;
};

}  // namespace

std::string roster_csv(std::span<const Unit> units, const UnitRules& rules) {
  const FieldColumns fields(units);
  const bool has_groups =
      std::ranges::any_of(units, [&](const Unit& unit) { return unit.group != rules.group_of(unit); });
  const bool has_hidden = std::ranges::any_of(units, &Unit::is_hidden);
  const bool has_lost = std::ranges::any_of(units, &Unit::is_lost);
  std::string out;
  const auto write = [&](Words line, const Words& own, const std::string& group, const char* hidden, const char* lost) {
    line.insert(line.end(), own.begin(), own.end());
    if (has_groups) line.push_back(group);
    if (has_hidden) line.emplace_back(hidden);
    if (has_lost) line.emplace_back(lost);
    append_csv(out, std::vector<std::string_view>(line.begin(), line.end()));
  };
  write({"Side", "Name", "Kind"}, fields.headings, "Group", "Hidden", "Lost");
  for (const Unit& unit : units)
    write({unit.side, unit.name, unit.kind}, fields.cells_of(unit), unit.group, unit.is_hidden ? "yes" : "",
          unit.is_lost ? "yes" : "");
  return out;
}

}  // namespace murphy
