#include "murphy/engine/roster.hpp"

#include <algorithm>
#include <set>

#include "murphy/base/json_writer.hpp"
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

std::string on_one_line(std::string_view text, const limits::Limit& limit) {
  keep_within(limit, text.size());
  std::string line;
  for (const char c : trim(text)) {
    if (!is_space(c) || !line.ends_with(' ')) line += is_space(c) ? ' ' : c;
  }
  return line;
}

}  // namespace

void Roster::show_to(Viewer viewer, UnitIds glimpsed) {
  viewer_ = std::move(viewer);
  glimpsed_ = std::move(glimpsed);
}

bool Roster::knows_all() const {
  return std::ranges::all_of(units_,
                             [&](const Unit& unit) { return !unit.is_hidden || viewer_.shares_secrets_of(unit.side); });
}

bool Roster::has_hidden() const {
  return std::ranges::any_of(units_, &Unit::is_hidden);
}

Audience Roster::audience_of(UnitId id) const {
  return units_[id].is_hidden && !is_glimpsed(id) ? Audience::of_side(units_[id].side) : Audience();
}

Words Roster::sides() const {
  Words sides;
  std::set<std::string_view> seen;
  for (UnitId id = 0; id < units_.size(); ++id) {
    if (knows(id) && seen.insert(units_[id].side).second) sides.push_back(units_[id].side);
  }
  return sides;
}

bool Roster::has_side(std::string_view side) const {
  const std::string* last = nullptr;  // a side's units mostly stand together
  return std::ranges::any_of(units_, [&](const Unit& unit) {
    const bool is_new = last == nullptr || *last != unit.side;
    last = &unit.side;
    return is_new && same_name(unit.side, side);
  });
}

UnitIds Roster::in_play(const UnitRules& rules, std::string_view side, std::string_view group) const {
  UnitIds ids;
  const Words groups = rules.groups.empty() ? Words{""} : rules.groups;
  for (const std::string& each_side : sides()) {
    if (!side.empty() && !same_name(side, each_side)) continue;
    for (const std::string& each_group : groups) {
      if (!group.empty() && !each_group.empty() && !same_name(group, each_group)) continue;
      for (UnitId id = 0; id < units_.size(); ++id) {
        const Unit& unit = units_[id];
        // Where the pack has no groups, the referee's own word for the kind serves.
        const bool fits = each_group.empty() ? group.empty() || same_name(group, unit.kind) : unit.group == each_group;
        if (!unit.is_lost && unit.side == each_side && fits && knows(id)) ids.push_back(id);
      }
    }
  }
  return ids;
}

UnitIds Roster::called(std::string_view name) const {
  const auto matching = [&](const auto& key_of) {
    const std::string whole = key_of(trim(name));
    const std::size_t colon = name.find(':');
    const std::string side = key_of(trim(name.substr(0, colon)));
    const std::string rest = colon != std::string_view::npos ? key_of(trim(name.substr(colon + 1))) : "";
    UnitIds ids;
    for (UnitId id = 0; id < units_.size(); ++id) {
      const std::string own = key_of(units_[id].name);
      if (knows(id) && (own == whole || (own == rest && key_of(units_[id].side) == side))) ids.push_back(id);
    }
    return ids;
  };
  if (UnitIds exact = matching(name_key); !exact.empty()) return exact;
  // Accents and curly apostrophes may be left out, unless they are all that tells two names apart.
  const UnitIds alike = matching([](std::string_view text) { return name_key(as_easily_typed(text)); });
  const auto is_first_name = [&](UnitId id) { return same_name(units_[id].name, units_[alike.front()].name); };
  return std::ranges::all_of(alike, is_first_name) ? alike : UnitIds();
}

UnitId Roster::find(std::string_view name, std::string_view usual_side) const {
  UnitIds ids = called(name);
  const std::string lost = ids.empty() ? "" : units_[ids.front()].name;
  std::erase_if(ids, [&](UnitId id) { return units_[id].is_lost; });
  for (const UnitId id : ids) {
    if (ids.size() == 1 || same_name(units_[id].side, usual_side)) return id;
  }
  if (ids.empty() && !lost.empty()) throw UnplacedError(phrase("{} has been lost already", lost));
  if (sides().empty()) throw UnplacedError("this game has no named units");
  Words names;
  for (UnitId id = 0; id < units_.size(); ++id) {
    const Unit& unit = units_[id];
    if (unit.is_lost || !knows(id) || (!ids.empty() && std::ranges::count(ids, id) == 0)) continue;
    names.push_back(ids.empty() && !contains(name, ":") ? unit.name : phrase("{}:{}", unit.side, unit.name));
  }
  // A surname alone, or the first word of a name that needed quotes.
  Words longer;
  std::ranges::copy_if(names, std::back_inserter(longer), [&](const std::string& each) {
    return ids.empty() && contains("-" + name_key(each) + "-", "-" + name_key(trim(name)) + "-");
  });
  if (!longer.empty())
    throw UnplacedError(phrase("unknown unit '{}'; did you mean '{}'? Give the whole name, in quotes", shortened(name),
                               shortened(join(longer, "' or '"), 200)));
  throw UnplacedError(ids.empty() ? unknown_name("unit", name, names)
                                  : phrase("several sides have a '{}': write {}", shortened(name),
                                           shortened(listed(names, "or"), 400)));
}

std::optional<UnitId> Roster::find_unless_lost(std::string_view name, std::string_view usual_side) const {
  UnitIds ids = called(name);
  const auto is_foreign = [&](UnitId id) { return !same_name(units_[id].side, usual_side); };
  if (!std::ranges::all_of(ids, is_foreign)) std::erase_if(ids, is_foreign);
  const bool is_lost = !ids.empty() && std::ranges::all_of(ids, [&](UnitId id) { return units_[id].is_lost; });
  return is_lost ? std::nullopt : std::optional(find(name, usual_side));
}

UnitIds Roster::find_each(const Words& words) const {
  constexpr std::size_t most_words_in_name = 8;
  Words parts;
  for (const auto& word : words) {
    for (const auto part : called(word).empty() ? split(word, ',') : std::vector<std::string_view>{word}) {
      if (!trim(part).empty()) parts.emplace_back(part);
    }
  }
  keep_within(limits::units, parts.size());
  UnitIds ids;
  for (std::span<const std::string> rest = parts; !rest.empty();) {
    std::size_t length = std::min(rest.size(), most_words_in_name);
    while (length > 1 && called(join(rest.first(length), " ")).empty()) --length;
    if (length == 1 && rest[0] == "and" && called(rest[0]).empty()) {
      rest = rest.subspan(1);
      continue;
    }
    // In a wrong "Loki 9", the number is part of the name that was meant.
    if (length == 1 && rest.size() > 1 && parse_number(rest[1]) && called(rest[1]).empty()) length = 2;
    const UnitId id = find(join(rest.first(length), " "));
    if (std::ranges::count(ids, id) > 0) throw UnplacedError(phrase("{} is named twice", units_[id].name));
    ids.push_back(id);
    rest = rest.subspan(length);
  }
  return ids;
}

Words Roster::handles_of(const UnitIds& ids) const {
  std::map<std::string, int> namesakes;
  for (UnitId id = 0; id < units_.size(); ++id)
    namesakes[name_key(units_[id].name)] += !units_[id].is_lost && knows(id) ? 1 : 0;
  Words handles;
  for (const UnitId id : ids) {
    const Unit& unit = units_[id];
    handles.push_back(namesakes[name_key(unit.name)] > 1 ? phrase("{}:{}", unit.side, unit.name) : unit.name);
  }
  return handles;
}

Words Roster::names_of(const UnitIds& ids) const {
  Words names;
  for (const UnitId id : ids) names.push_back(units_[id].name);
  return names;
}

Value Roster::record_of(UnitId id) const {
  const Unit& unit = units_[id];
  Record record = {{"name", Value(unit.name)}, {"side", Value(unit.side)}};
  if (!unit.kind.empty()) record.emplace_back("kind", Value(is_glimpsed(id) ? std::string("unit") : unit.kind));
  if (!unit.group.empty()) record.emplace_back("group", Value(unit.group));
  for (const auto& [name, text, is_secret] : is_glimpsed(id) ? std::span<const Unit::Field>() : unit.fields) {
    const auto number = parse_number(text);
    std::string key = lower(name);
    // A unit's report has its own "effects".
    if (key == "effects" || find_in(record, key) != nullptr) key += "_column";
    slot_in(record, key) = number ? Value(*number) : Value(text);
  }
  return Value(std::move(record));
}

std::string Roster::free_name(std::string_view side, const std::string& name, const Viewer& viewer) const {
  std::set<std::string> taken;
  for (const Unit& unit : units_) {
    if (same_name(unit.side, side) && (!unit.is_hidden || viewer.shares_secrets_of(side)))
      taken.insert(name_key(unit.name));
  }
  // A lost unit's name is not used again, and after "Loki 1" comes "Loki 2".
  if (!taken.contains(name_key(name)) && !taken.contains(name_key(name + " 1"))) return name;
  for (int copy = 2;; ++copy) {
    // "T-34 2" cannot be read aloud.
    const bool takes_letter = !name.empty() && is_digit(name.back()) && copy <= 26;
    if (std::string free =
            takes_letter ? phrase("{} {}", name, static_cast<char>('A' + copy - 1)) : phrase("{} {}", name, copy);
        !taken.contains(name_key(free)))
      return free;
  }
}

Unit Roster::checked(Unit unit, const UnitRules& rules, UnitId place) const {
  for (std::string* text : {&unit.side, &unit.name, &unit.kind}) *text = on_one_line(*text, limits::unit_name);
  if (unit.name.empty() || unit.side.empty())
    throw UnplacedError(unit.name.empty() ? "a unit needs a name" : "a unit needs a side");
  if (contains(unit.side, ":"))
    throw UnplacedError("a side's name cannot hold a colon, which stands between a side and its unit");
  keep_within(limits::unit_fields, unit.fields.size());
  for (Unit::Field& field : unit.fields) {
    field.name = on_one_line(field.name, limits::unit_name);
    field.value = on_one_line(field.value, limits::unit_field);
  }
  std::erase_if(unit.fields, [](const Unit::Field& field) { return field.value.empty(); });
  unit.group = rules.group_of(unit.kind);
  const auto fellow = std::ranges::find_if(units_, [&](const Unit& other) { return other.side == unit.side; });
  for (const Unit& other : fellow == units_.end() ? all() : std::span<const Unit>()) {
    if (same_name(other.side, unit.side)) unit.side = other.side;
  }
  const std::string key = name_key(unit.name);
  for (UnitId id = 0; id < units_.size(); ++id) {
    const Unit& other = units_[id];
    if (id != place && !unit.is_lost && !other.is_lost && other.side == unit.side && knows(id) &&
        name_key(other.name) == key)
      throw UnplacedError(phrase("{} has a unit called '{}' already. Tell them apart, as in '{}'", unit.side,
                                 other.name, free_name(unit.side, unit.name, viewer_)));
  }
  return unit;
}

UnitId Roster::add(Unit unit, const UnitRules& rules) {
  keep_within(limits::units, units_.size() + 1);
  const auto is_own = [&](const std::string& side) { return same_name(side, trim(unit.side)); };
  const bool is_hidden = std::exchange(unit.is_hidden, false) || std::ranges::any_of(rules.hidden_sides, is_own);
  units_.push_back(checked(std::move(unit), rules, units_.size()));
  if (is_hidden) set_hidden(units_.size() - 1, true);
  return units_.size() - 1;
}

void Roster::replace(UnitId id, Unit unit, const UnitRules& rules) {
  const bool changes_side = unit.side != units_[id].side;
  units_[id] = checked(std::move(unit), rules, id);
  if (changes_side) check_hiders();
}

void Roster::set_hidden(UnitId id, bool is_hidden) {
  units_[id].is_hidden = is_hidden;
  check_hiders();
}

/// Each move is played once more for each such side.
void Roster::check_hiders() const {
  std::set<std::string_view> hiders;
  for (const Unit& unit : units_) {
    if (unit.is_hidden) hiders.insert(unit.side);
  }
  keep_within(limits::hiding_sides, hiders.size());
}

void write_json(JsonWriter& out, const Roster& roster) {
  out.each(roster.all(), [&](const Unit& unit) {
    Words fields;
    for (const auto& [name, value, is_secret] : unit.fields)
      fields.insert(fields.end(), {name, value, is_secret ? "secret" : ""});
    out.value([&] {
      out.member("is", std::array<std::string_view, 4>{unit.side, unit.name, unit.kind, unit.group});
      out.member_if_any("lost", unit.is_lost).member_if_any("hidden", unit.is_hidden).member_if_any("fields", fields);
    });
  });
}

Roster Roster::from_json(const Json& json) {
  Roster roster;
  for (const Json& saved : json.items) {
    const Words is = saved.words_at("is");
    const Words fields = saved.find("fields") != nullptr ? saved.words_at("fields") : Words();
    if (is.size() != 4 || is[1].empty() || fields.size() % 3 != 0) throw UnplacedError("a unit is not whole");
    Unit& unit = roster.units_.emplace_back(
        Unit{is[0], is[1], is[2], {}, is[3], saved.find("lost") != nullptr, saved.find("hidden") != nullptr});
    for (std::size_t i = 0; i < fields.size(); i += 3)
      unit.fields.push_back({fields[i], fields[i + 1], !fields[i + 2].empty()});
  }
  return roster;
}

}  // namespace murphy
