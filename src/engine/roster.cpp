#include "murphy/engine/roster.hpp"

#include <algorithm>
#include <atomic>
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

std::uint64_t next_revision() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

bool is_part_of_name(std::string_view typed, std::string_view name) {
  return contains("-" + name_key(as_easily_typed(name)) + "-", "-" + name_key(as_easily_typed(trim(typed))) + "-");
}

Roster::Units& Roster::own() {
  revision_ = next_revision();
  if (units_.use_count() != 1) units_ = std::make_shared<Units>(units_ ? *units_ : Units());
  return *units_;
}

Unit& Roster::edit(UnitId id) {
  std::shared_ptr<Unit>& unit = own()[id];
  if (unit.use_count() > 1) unit = std::make_shared<Unit>(*unit);
  return *unit;
}

void Roster::show_to(Viewer viewer, UnitIds glimpsed) {
  viewer_ = std::move(viewer);
  glimpsed_ = std::move(glimpsed);
  revision_ = next_revision();
}

bool Roster::is_all_known_to(const Viewer& viewer) const {
  return std::ranges::all_of(all(),
                             [&](const Unit& unit) { return !unit.is_hidden || viewer.shares_secrets_of(unit.side); });
}

bool Roster::has_hidden() const {
  return std::ranges::any_of(all(), &Unit::is_hidden);
}

Audience Roster::audience_of(UnitId id) const {
  return at(id).is_hidden && !is_glimpsed(id) ? Audience::of_side(at(id).side) : Audience();
}

Words Roster::sides() const {
  Words sides;
  for (UnitId id = 0; id < all().size(); ++id) {
    const std::string& side = at(id).side;
    const auto is_its = [&](const std::string& each) { return same_bytes(each, side); };
    if (knows(id) && std::none_of(sides.rbegin(), sides.rend(), is_its)) sides.push_back(side);
  }
  return sides;
}

bool Roster::has_side(std::string_view side) const {
  return first_of(side) != nullptr;
}

const Unit* Roster::first_of(std::string_view side) const {
  for (const Unit& unit : all()) {
    if (same_name(unit.side, side)) return &unit;
  }
  return nullptr;
}

UnitIds Roster::in_play(const UnitRules& rules, std::string_view side, std::string_view group) const {
  UnitIds ids;
  ids.reserve(all().size());
  const auto add_side = [&](std::string_view name) {
    UnitIds own;
    own.reserve(all().size());
    for (UnitId id = 0; const Unit& unit : all()) {
      if (!unit.is_lost && same_bytes(unit.side, name) && (!unit.is_hidden || knows(id))) own.push_back(id);
      ++id;
    }
    if (rules.groups.empty()) ids.insert(ids.end(), own.begin(), own.end());
    for (const std::string& each : rules.groups)
      std::ranges::copy_if(own, std::back_inserter(ids), [&](UnitId id) { return same_bytes(at(id).group, each); });
  };
  if (side.empty()) std::ranges::for_each(sides(), add_side);
  if (const Unit* first = side.empty() ? nullptr : first_of(side)) add_side(first->side);
  if (!group.empty()) std::erase_if(ids, [&](UnitId id) { return !rules.has_in_group(at(id), group); });
  return ids;
}

UnitIds Roster::lost() const {
  UnitIds ids;
  for (UnitId id = 0; id < all().size(); ++id) {
    if (at(id).is_lost && knows(id)) ids.push_back(id);
  }
  return ids;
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
  const UnitIds alike = matching(as_usually_typed);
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

Value Roster::record_of(UnitId id) const {
  const Unit& unit = at(id);
  Record record;
  slot_in(record, "name") = Value(unit.name);
  slot_in(record, "side") = Value(unit.side);
  if (!unit.kind.empty()) record.emplace_back("kind", Value(is_glimpsed(id) ? std::string("unit") : unit.kind));
  if (!unit.group.empty()) record.emplace_back("group", Value(unit.group));
  for (const Unit::Field& field : is_glimpsed(id) ? std::span<const Unit::Field>() : unit.fields) {
    const auto number = parse_number(field.value);
    std::string key = lower(field.name);
    // A unit's report has its own "effects".
    if (key == "effects" || find_in(record, key) != nullptr) key += "_column";
    slot_in(record, key) = number ? Value(*number) : Value(field.value);
  }
  return Value(std::move(record));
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
  if (!rules.settle_group(unit)) {
    const auto is_alike = [&](const Unit& other) { return !unit.kind.empty() && same_name(other.kind, unit.kind); };
    const auto others = all();
    const auto alike = std::ranges::find_if(others, is_alike);
    if (alike == others.end()) throw UnplacedError(rules.why_no_group(unit));
    unit.group = (*alike).group;
  }
  if (const Unit* fellow = first_of(unit.side)) unit.side = fellow->side;
  for (UnitId id = 0; id < all().size(); ++id) {
    const Unit& other = at(id);
    if (id != place && !unit.is_lost && !other.is_lost && same_name(other.name, unit.name) && other.side == unit.side &&
        knows(id))
      throw UnplacedError(phrase("{} has a unit called '{}' already. Tell them apart, as in '{}'", unit.side,
                                 other.name, free_name(unit.side, unit.name, viewer_)));
  }
  return unit;
}

UnitId Roster::add(Unit unit, const UnitRules& rules) {
  keep_within(limits::units, all().size() + 1);
  const auto is_own = [&](const std::string& side) { return same_name(side, trim(unit.side)); };
  const bool is_hidden =
      std::exchange(unit.is_hidden, false) || (!unit.is_revealed && std::ranges::any_of(rules.hidden_sides, is_own));
  unit.is_revealed = false;
  auto fit = std::make_shared<Unit>(checked(std::move(unit), rules, all().size()));
  own().push_back(std::move(fit));
  if (is_hidden) set_hidden(all().size() - 1, true);
  return all().size() - 1;
}

void Roster::replace(UnitId id, Unit unit, const UnitRules& rules) {
  const bool changes_side = unit.side != at(id).side;
  if (unit.kind != at(id).kind) unit.group.clear();
  edit(id) = checked(std::move(unit), rules, id);
  if (changes_side) check_hiders();
}

void Roster::bring_back(UnitId id) {
  Unit& unit = edit(id);
  const auto has_its_name = [&](const Unit& other) {
    return !other.is_lost && other.side == unit.side && same_name(other.name, unit.name);
  };
  if (unit.is_lost && std::ranges::any_of(all(), has_its_name)) unit.name = free_name(unit.side, unit.name);
  unit.is_lost = false;
}

void Roster::set_hidden(UnitId id, bool is_hidden) {
  edit(id).is_hidden = is_hidden;
  check_hiders();
}

/// Each move is played once more for each such side.
void Roster::check_hiders() const {
  std::set<std::string_view> hiders;
  for (const Unit& unit : all()) {
    if (unit.is_hidden) hiders.insert(unit.side);
  }
  keep_within(limits::hiding_sides, hiders.size());
}

void write_fields(JsonWriter& out, const std::vector<Unit::Field>& fields) {
  Words all;
  Words private_ones;
  for (const Unit::Field& field : fields) {
    all.insert(all.end(), {field.name, field.value, field.is_secret ? "secret" : ""});
    if (field.last_public) private_ones.insert(private_ones.end(), {field.name, *field.last_public, ""});
    for (const auto& [side, value] : field.for_sides)
      private_ones.insert(private_ones.end(), {field.name, value, side});
  }
  out.member_if_any("fields", all).member_if_any("last_public", private_ones);
}

std::vector<Unit::Field> fields_from_json(const Json& json) {
  const auto in_threes = [&](std::string_view key) {
    Words words = json.find(key) != nullptr ? json.words_at(key) : Words();
    return words.size() % 3 == 0 ? words : throw UnplacedError("a field is not whole");
  };
  std::vector<Unit::Field> fields;
  const Words all = in_threes("fields");
  for (std::size_t i = 0; i < all.size(); i += 3) fields.push_back({all[i], all[i + 1], !all[i + 2].empty()});
  const Words private_ones = in_threes("last_public");
  for (std::size_t i = 0; i < private_ones.size(); i += 3) {
    const auto field = std::ranges::find(fields, private_ones[i], &Unit::Field::name);
    if (field == fields.end()) throw UnplacedError("a field is not whole");
    if (private_ones[i + 2].empty()) field->last_public = private_ones[i + 1];
    if (!private_ones[i + 2].empty()) field->for_sides.emplace_back(private_ones[i + 2], private_ones[i + 1]);
  }
  return fields;
}

void write_json(JsonWriter& out, const Roster& roster) {
  out.each(roster.all(), [&](const Unit& unit) {
    out.value([&] {
      out.member("is", std::array<std::string_view, 4>{unit.side, unit.name, unit.kind, unit.group});
      write_fields(out.member_if_any("lost", unit.is_lost).member_if_any("hidden", unit.is_hidden), unit.fields);
    });
  });
}

Roster Roster::from_json(const Json& json) {
  Roster roster;
  for (const Json& saved : json.items) {
    const Words is = saved.words_at("is");
    if (is.size() != 4 || is[1].empty()) throw UnplacedError("a unit is not whole");
    roster.own().push_back(
        std::make_shared<Unit>(Unit{is[0], is[1], is[2], fields_from_json(saved), is[3], saved.find("lost") != nullptr,
                                    saved.find("hidden") != nullptr}));
  }
  return roster;
}

}  // namespace murphy
