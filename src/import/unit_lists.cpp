// Makes one list of the units of several files.
#include <map>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/import/units.hpp"

namespace murphy {
namespace {

void append_list(UnitList& whole, UnitList more) {
  const std::size_t start = whole.source.append(more.source.name, more.source.text);
  for (const Source::Part& part : more.source.parts) whole.source.parts.push_back({start + part.offset, part.name});
  for (auto& [unit, offset] : more.units) whole.units.emplace_back(std::move(unit), start + offset);
  whole.remarks.insert(whole.remarks.end(), more.remarks.begin(), more.remarks.end());
  whole.given_as.insert(whole.given_as.end(), more.given_as.begin(), more.given_as.end());
  if (limits::units.exceeded_by(whole.units.size()))
    fail_at(whole.source, whole.units[limits::units.most].second, describe(limits::units));
}

/// "Germany." is Germany, if there is such a side. "U.S." keeps its stop.
void join_stray_sides(UnitList& list) {
  std::map<std::string, std::string> sides;
  for (const auto& [unit, offset] : list.units) sides.emplace(name_key(unit.side), unit.side);
  for (auto& [unit, offset] : list.units) {
    const auto bare = sides.find(name_key(unit.side.substr(0, unit.side.find_last_not_of(".,;: ") + 1)));
    if (bare != sides.end()) unit.side = bare->second;
  }
}

/// The units in sight are numbered first, since a gap in their numbers would count the hidden ones.
void number_twins(UnitList& list) {
  std::set<std::pair<std::string, std::string>> taken;
  std::set<std::pair<std::string, std::string>> lost;  // a name that the file gives again is kept, but none is made up
  std::map<std::pair<std::string, std::string>, int> last_number;
  const auto key_of = [](const Unit& unit, std::string_view name) {
    std::string words(name);
    std::ranges::replace_if(words, is_space, ' ');
    while (contains(words, "  ")) words = replaced(words, "  ", " ");
    return std::pair(name_key(unit.side), name_key(words));
  };
  std::int64_t count = 0;
  std::string first;
  for (const bool hidden : {false, true}) {
    std::vector<Unit*> twins;
    for (auto& [unit, offset] : list.units) {
      if (unit.is_hidden == hidden && !unit.is_lost && !taken.insert(key_of(unit, unit.name)).second)
        twins.push_back(&unit);
    }
    for (const auto& [unit, offset] : list.units) {
      if (unit.is_hidden == hidden && unit.is_lost) lost.insert(key_of(unit, unit.name));
    }
    for (Unit* twin : twins) {
      const std::string name = twin->name;
      int& number = last_number.emplace(key_of(*twin, name), 1).first->second;
      while (lost.contains(key_of(*twin, twin->name)) || !taken.insert(key_of(*twin, twin->name)).second)
        twin->name = phrase("{} {}", name, ++number);
      if (count++ == 0) first = shortened(twin->name);
    }
  }
  if (count > 0) list.remarks.push_back(phrase("Repeated names are numbered, as in {}.", first));
}

}  // namespace

UnitList joined(std::vector<UnitList> lists) {
  UnitList whole = std::move(lists.at(0));
  for (UnitList& more : std::span(lists).subspan(1)) append_list(whole, std::move(more));
  join_stray_sides(whole);
  number_twins(whole);
  return whole;
}

}  // namespace murphy
