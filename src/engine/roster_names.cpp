// From what people type to units, and back.
#include <algorithm>
#include <map>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/engine/roster.hpp"

namespace murphy {

bool is_part_of_name(std::string_view typed, std::string_view name) {
  return contains("-" + name_key(as_easily_typed(name)) + "-", "-" + name_key(as_easily_typed(trim(typed))) + "-");
}

UnitIds Roster::called(std::string_view name) const {
  const auto matching = [&](const auto& spelling_of) {
    const auto whole = spelling_of(trim(name));
    const std::size_t colon = name.find(':');
    const auto side = spelling_of(trim(name.substr(0, colon)));
    const auto rest = spelling_of(colon != std::string_view::npos ? trim(name.substr(colon + 1)) : "");
    UnitIds ids;
    for (UnitId id = 0; id < all().size(); ++id) {
      const auto its = spelling_of(at(id).name);
      if ((same_name(its, whole) || (same_name(its, rest) && same_name(spelling_of(at(id).side), side))) && knows(id))
        ids.push_back(id);
    }
    return ids;
  };
  if (UnitIds exact = matching([](std::string_view text) { return text; }); !exact.empty()) return exact;
  // What people leave out may be all that tells two names apart.
  const UnitIds alike = matching(key_as_typed);
  const auto is_first_name = [&](UnitId id) { return same_name(at(id).name, at(alike.front()).name); };
  return std::ranges::all_of(alike, is_first_name) ? alike : UnitIds();
}

UnitId Roster::find(std::string_view name, std::string_view usual_side) const {
  UnitIds ids = called(name);
  const std::string lost = ids.empty() ? "" : at(ids.front()).name;
  std::erase_if(ids, [&](UnitId id) { return at(id).is_lost; });
  for (const UnitId id : ids) {
    if (ids.size() == 1 || same_name(at(id).side, usual_side)) return id;
  }
  if (ids.empty() && !lost.empty()) throw UnplacedError(phrase("{} has been lost already", lost));
  if (sides().empty()) throw UnplacedError("this game has no named units");
  Words names;
  for (UnitId id = 0; id < all().size(); ++id) {
    const Unit& unit = at(id);
    if (unit.is_lost || !knows(id) || (!ids.empty() && std::ranges::count(ids, id) == 0)) continue;
    names.push_back(ids.empty() && !contains(name, ":") ? unit.name : phrase("{}:{}", unit.side, unit.name));
  }
  // A surname alone, or the first word of a name that needed quotes.
  Words longer;
  std::ranges::copy_if(names, std::back_inserter(longer),
                       [&](const std::string& each) { return ids.empty() && is_part_of_name(name, each); });
  if (!longer.empty())
    throw UnplacedError(phrase("unknown unit '{}'; did you mean '{}'? Give the whole name, in quotes", shortened(name),
                               shortened(join(longer, "' or '"), 200)));
  throw UnplacedError(ids.empty() ? unknown_name("unit", name, names)
                                  : phrase("several sides have a '{}': write {}", shortened(name),
                                           shortened(listed(names, "or"), 400)));
}

std::optional<UnitId> Roster::find_unless_lost(std::string_view name, std::string_view usual_side) const {
  UnitIds ids = called(name);
  const auto is_foreign = [&](UnitId id) { return !same_name(at(id).side, usual_side); };
  if (!std::ranges::all_of(ids, is_foreign)) std::erase_if(ids, is_foreign);
  if (!ids.empty() && std::ranges::all_of(ids, [&](UnitId id) { return at(id).is_lost; })) return std::nullopt;
  return ids.size() == 1 ? ids.front() : find(name, usual_side);
}

UnitIds Roster::find_each(const Words& words, const UnitIds& even_if_lost) const {
  constexpr std::size_t most_words_in_name = 8;
  // Most runs of words are nobody's name, and these tell so without a search.
  std::set<std::string> keys;
  for (const Unit& unit : all()) keys.insert(key_as_typed(unit.name));
  const auto is_name = [&](std::string_view text) {
    const std::string_view after_side = text.substr(text.find(':') + 1);
    return (keys.contains(key_as_typed(text)) || keys.contains(key_as_typed(after_side))) && !called(text).empty();
  };
  Words parts;
  for (const auto& word : words) {
    for (const auto part : is_name(word) ? std::vector<std::string_view>{word} : split(word, ',')) {
      if (!trim(part).empty()) parts.emplace_back(part);
    }
  }
  keep_within(limits::units, parts.size());
  UnitIds ids;
  for (std::span<const std::string> rest = parts; !rest.empty();) {
    std::size_t length = std::min(rest.size(), most_words_in_name);
    while (length > 1 && !is_name(join(rest.first(length), " "))) --length;
    if (length == 1 && rest[0] == "and" && !is_name(rest[0])) {
      rest = rest.subspan(1);
      continue;
    }
    // In a wrong "Loki 9", the number is part of the name that was meant.
    if (length == 1 && rest.size() > 1 && parse_number(rest[1]) && !is_name(rest[1])) length = 2;
    const std::string name = join(rest.first(length), " ");
    UnitIds wanted = even_if_lost.empty() ? UnitIds() : called(name);
    std::erase_if(wanted, [&](UnitId id) { return std::ranges::count(even_if_lost, id) == 0; });
    if (!wanted.empty() && at(wanted.front()).side != at(wanted.back()).side)
      throw UnplacedError(phrase("several sides have lost a '{}': write {}", shortened(name),
                                 shortened(listed(handles_of(wanted), "or"), 400)));
    const UnitId id = wanted.empty() ? find(name) : wanted.back();
    if (std::ranges::count(ids, id) > 0) throw UnplacedError(phrase("{} is named twice", at(id).name));
    ids.push_back(id);
    rest = rest.subspan(length);
  }
  return ids;
}

Words Roster::handles_of(const UnitIds& ids) const {
  if (ids.empty()) return {};
  // The lost are told apart from each other, and those in play from each other.
  std::map<std::string, int> namesakes;
  for (UnitId id = 0; id < all().size(); ++id)
    namesakes[name_key(at(id).name)] += at(id).is_lost == at(ids.front()).is_lost && knows(id) ? 1 : 0;
  Words handles;
  for (const UnitId id : ids) {
    const Unit& unit = at(id);
    handles.push_back(namesakes[name_key(unit.name)] > 1 ? phrase("{}:{}", unit.side, unit.name) : unit.name);
  }
  return handles;
}

Words Roster::names_of(const UnitIds& ids) const {
  Words names;
  for (const UnitId id : ids) names.push_back(at(id).name);
  return names;
}

std::string Roster::free_name(std::string_view side, const std::string& name, const Viewer& viewer) const {
  const std::string stem = name_key(name);
  std::set<std::string> taken;
  for (const Unit& unit : all()) {
    const bool starts_otherwise = is_ascii(stem[0]) && is_ascii(unit.name[0]) && key_character(unit.name[0]) != stem[0];
    if (starts_otherwise || !same_name(unit.side, side) || (unit.is_hidden && !viewer.shares_secrets_of(side)))
      continue;
    if (std::string key = name_key(unit.name); key.starts_with(stem)) taken.insert(std::move(key));
  }
  // A lost unit's name is not used again, and after "Loki 1" comes "Loki 2".
  if (!taken.contains(stem) && !taken.contains(name_key(name + " 1"))) return name;
  for (int copy = 2;; ++copy) {
    if (std::string free = phrase("{} {}", name, copy); !taken.contains(name_key(free))) return free;
  }
}

}  // namespace murphy
