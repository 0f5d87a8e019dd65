#include "murphy/pack/unit.hpp"

#include <algorithm>
#include <set>

#include "murphy/base/names.hpp"
#include "murphy/pack/nouns.hpp"

namespace murphy {
namespace {

/// The groups of the pack's own kinds that stand in these words.
std::set<std::size_t> own_groups_in(std::string_view kind, const UnitRules& rules) {
  const std::string whole = slug(kind);
  const auto parts = split(whole, '-');
  const Words words(parts.begin(), parts.end());
  // The longest known phrase comes first, so that "machine gun" is not taken for a gun.
  std::set<std::size_t> found;
  for (std::size_t at = 0, length = 0; at < words.size(); at += std::max<std::size_t>(length, 1)) {
    for (length = words.size() - at; length > 0; --length) {
      const std::string term = join(std::span(words).subspan(at, length), "-");
      auto known = rules.kinds.find(term);
      if (known == rules.kinds.end() && term.ends_with('s')) known = rules.kinds.find(term.substr(0, term.size() - 1));
      if (known == rules.kinds.end()) continue;
      found.insert(known->second);
      break;
    }
  }
  return found;
}

}  // namespace

std::string_view mark_after_number(std::string_view value) {
  for (const std::string_view divider : {" / ", "/", " of "}) {
    const std::size_t at = value.find(divider);
    if (at != std::string_view::npos && parse_number(value.substr(at + divider.size()))) return value.substr(at);
  }
  // "10 kts" and "6cm".
  const std::size_t unit = value.find_last_of("0123456789") + 1;
  if (unit > 0 && unit < value.size() && std::ranges::all_of(trim(value.substr(unit)), is_letter) && !is_ordinal(value))
    return value.substr(unit);
  return value.size() > 1 && is_one_of(value.back(), "+%\"") ? value.substr(value.size() - 1) : "";
}

const Unit::Field* find_field(const std::vector<Unit::Field>& fields, std::string_view name) {
  const auto found = std::ranges::find_if(fields, [&](const Unit::Field& each) { return same_name(each.name, name); });
  return found != fields.end() ? &*found : nullptr;
}

std::optional<std::int64_t> number_in(const Unit::Field& field) {
  const std::string_view value = field.value;
  return parse_number(value.substr(0, value.size() - mark_after_number(value).size()));
}

std::optional<std::int64_t> number_in(const std::vector<Unit::Field>& fields, std::string_view name) {
  const Unit::Field* field = find_field(fields, name);
  return field != nullptr ? number_in(*field) : std::nullopt;
}

bool is_built_in_field(std::string_view name) {
  return is_among(name_key(name), {"name", "kind", "side", "hidden"});
}

void UnitRules::check_field(std::string_view owner, const Unit::Field& field) const {
  const auto read = std::ranges::find_if(fields, [&](const Field& each) { return same_name(each.name, field.name); });
  if (read == fields.end()) return;
  // The pack's steps say in public what follows from it.
  if (field.is_secret || field.last_public)
    throw UnplacedError(
        phrase("the rules speak of the {} of {}, so it cannot be secret. Hide the unit instead", read->name, owner));
  if (read->is_number && !parse_number(trim(field.value)))
    throw UnplacedError(
        phrase("the {} of {} must be a whole number, and not '{}'", read->name, owner, shortened(field.value)));
  if (trim(field.value).empty()) throw UnplacedError(phrase("the rules need the {} of {}", read->name, owner));
}

std::string UnitRules::group_of(const Unit& unit) const {
  if (groups.empty()) return "";
  std::set<std::size_t> found = own_groups_in(unit.kind.empty() ? unit.name : unit.kind, *this);
  for (std::string common = found.empty() ? common_group_of(unit) : ""; found.empty() && !common.empty();
       common = wider_group(common))
    found = own_groups_in(common, *this);
  return found.size() == 1 ? groups[*found.begin()] : "";
}

bool UnitRules::has_in_group(const Unit& unit, std::string_view group) const {
  return same_name(groups.empty() ? unit.kind : unit.group, group);
}

bool UnitRules::settle_group(Unit& unit) const {
  const auto is_group = [](const Unit::Field& field) { return same_name(field.name, "group"); };
  if (groups.empty() && std::ranges::none_of(unit.fields, is_group)) return true;
  for (const std::string& group : groups.empty() ? names_of_common_groups() : groups) {
    const auto names_it = [&](const Unit::Field& field) {
      return !field.is_secret && is_group(field) && nouns_in(field.value) == nouns_in(group);
    };
    if (std::erase_if(unit.fields, names_it) > 0) unit.group = group;
  }
  if (groups.empty()) return true;
  if (std::ranges::count(groups, unit.group) == 0) unit.group = group_of(unit);
  return !unit.group.empty();
}

std::string UnitRules::why_no_group(const Unit& unit) const {
  if (unit.kind.empty()) return phrase("this unit needs a kind, such as {}", listed(groups, "or"));
  const bool is_unknown = own_groups_in(unit.kind, *this).empty();
  Words names;
  for (const auto& known : kinds) names.push_back(replaced(known.first, "-", " "));
  const auto nearest = is_unknown ? nearest_name(unit.kind, names) : std::nullopt;
  return phrase("{} kind '{}'; {}", is_unknown ? "unknown" : "ambiguous", shortened(unit.kind),
                nearest ? phrase("did you mean '{}'?", *nearest) : "write " + listed(groups, "or"));
}

}  // namespace murphy
