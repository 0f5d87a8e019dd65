// A pack's "units", and the steps that add, change and lose them.
#include <algorithm>

#include "murphy/base/names.hpp"
#include "reader.hpp"

namespace murphy {
namespace {

std::optional<std::size_t> option_of_sides(const Pack& pack, std::string_view name) {
  const auto found = std::ranges::find_if(pack.setup, [&](const Argument& option) {
    return same_name(option.name, name) && (option.list || option.repeat) && option.type == Argument::Type::text;
  });
  return found != pack.setup.end() ? std::optional<std::size_t>(found - pack.setup.begin()) : std::nullopt;
}

/// The step, and then the pack's routine for a change of units.
verb::Block with_change_noted(const Reader& reader, const Json& json, decltype(Step::verb) change) {
  verb::Block block{{{.verb = std::move(change), .offset = json.offset}}};
  if (const auto routine = reader.pack().units.changed)
    block.steps.push_back({.verb = verb::Call{*routine, {}}, .offset = json.offset});
  return block;
}

const std::string& name_of_field(Reader& reader, const Json& field) {
  if (trim(field.key).empty() || limits::unit_name.exceeded_by(field.key.size()) || is_built_in_field(field.key))
    reader.fault_at_key(field, "name one of a unit's own fields, such as Men");
  reader.declare_field(lower(field.key));
  return field.key;
}

void read_own_units(Reader& reader, const Json& json, UnitRules& rules) {
  if (const Json* own = json.find("own")) {
    const Expr table = reader.expression(own);
    const auto* constant = table.as<Expr::Constant>();
    if (constant != nullptr && constant->value.is(Value::Kind::table)) rules.own = constant->value.table();
    if (!rules.own) reader.fault(*own, R"(this must be a table or a deck, as in "@soldiers")");
  }
  for (const Json& field : reader.items(json.find("fields"), Json::Kind::object)) {
    const std::string type = reader.text(&field);
    if (!is_among(type, {"number", "text"})) reader.fault(field, unknown_name("type", type, Words{"number", "text"}));
    rules.fields.push_back({name_of_field(reader, field), type == "number"});
  }
}

}  // namespace

UnitRules read_unit_rules(Reader& reader, const Json* json) {
  const Pack& pack = reader.pack();
  UnitRules rules;
  rules.sides = option_of_sides(pack, "sides");
  if (json == nullptr ||
      !reader.expect_object(*json, {"sides", "count", "kinds", "changed", "hidden", "numbered", "own", "fields"}))
    return rules;
  rules.hidden_sides = reader.words(json->find("hidden"));
  if (const Json* sides = json->find("sides"); sides != nullptr && sides->is(Json::Kind::array)) {
    rules.fixed_sides = reader.words(sides);
  } else if (sides != nullptr) {
    rules.sides = option_of_sides(pack, reader.text(sides));
    if (!rules.sides) reader.fault(*sides, "this must name a setup option that takes a list of names");
  }
  if (const Json* count = json->find("count")) {
    rules.count = reader.text(count);
    const Words parts = rules.sides ? names_of(pack.setup[*rules.sides].parts) : Words();
    if (std::ranges::count(parts, rules.count) == 0)
      reader.fault(*count, unknown_name("part of the sides' form", rules.count, parts));
  }
  if (const Json* changed = json->find("changed")) {
    if (const auto call = reader.call(*changed)) rules.changed = call->routine;
    if (rules.changed && !pack.routines[*rules.changed].takes.empty())
      reader.fault(*changed, "this routine is called with no arguments, so it can take none");
  }
  for (const Json& group : reader.items(json->find("kinds"), Json::Kind::object)) {
    Words kinds = reader.words(&group);
    kinds.push_back(group.key);
    for (const auto& kind : kinds) {
      if (rules.kinds.emplace(slug(kind), rules.groups.size()).first->second != rules.groups.size())
        reader.fault_at_key(group, phrase("the kind '{}' is in an earlier group too", shortened(kind)));
    }
    rules.groups.push_back(group.key);
  }
  for (const Json& group : reader.items(json->find("numbered"), Json::Kind::object))
    rules.numbered.emplace_back(group.key, reader.expression(&group));
  read_own_units(reader, *json, rules);
  return rules;
}

decltype(Step::verb) read_update(Reader& reader, const Json& json, const Json& units) {
  verb::Update update{reader.expression(&units)};
  for (const Json& field : reader.items(reader.require(json, "fields"), Json::Kind::object))
    update.fields.emplace_back(name_of_field(reader, field), reader.expression(&field));
  return update;
}

decltype(Step::verb) read_join(Reader& reader, const Json& json, const Json& name) {
  verb::Join join{reader.expression(&name), reader.optional_expression(json.find("kind"))};
  if (const Json* list = json.find("onto")) join.list = reader.path(list);
  return with_change_noted(reader, json, std::move(join));
}

decltype(Step::verb) read_lose(Reader& reader, const Json& json, const Json& units) {
  return with_change_noted(reader, json, verb::Lose{reader.expression(&units)});
}

}  // namespace murphy
