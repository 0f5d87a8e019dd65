#include "murphy/engine/roster.hpp"

#include <algorithm>
#include <atomic>
#include <set>
#include <unordered_set>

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
  std::unordered_set<std::string_view> met;
  for (UnitId id = 0; id < all().size(); ++id) {
    if (knows(id) && met.insert(at(id).side).second) sides.push_back(at(id).side);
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
