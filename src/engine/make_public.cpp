#include "murphy/engine/make_public.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"
#include "murphy/engine/effects.hpp"
#include "murphy/engine/sides.hpp"

namespace murphy {
namespace {

using Fields = std::vector<Unit::Field>;

void show_if_changed(const Fields& before, const Fields& after, Unit::Field& field) {
  const Unit::Field* was = find_field(before, field.name);
  const Unit::Field* became = find_field(after, field.name);
  if (became == nullptr || (was != nullptr && was->value == became->value)) return;
  field.last_public.reset();
  field.for_sides.clear();
}

}  // namespace

void make_public(const State& before, const State& after, const Pack& pack, State& state) {
  for (UnitId id = 0; id < before.roster.all().size(); ++id) {
    if (before.roster[id].fields == after.roster[id].fields) continue;
    for (Unit::Field& field : state.roster.edit(id).fields)
      show_if_changed(before.roster[id].fields, after.roster[id].fields, field);
  }
  for (SideFields& side : state.side_fields) {
    for (Unit::Field& field : side.fields) {
      const auto is_in_it = [&](const SideFields::Untold& score) { return same_name(score.field, field.name); };
      // Its true value would give a hidden unit away.
      if (std::ranges::none_of(side.untold, is_in_it))
        show_if_changed(fields_of_side(side.side, before), fields_of_side(side.side, after), field);
    }
  }
  for (Effect& effect : state.effects) {
    const EffectRule& rule = rule_of(effect, pack);
    if (!rule.row || !Range{before.effects_started + 1, after.effects_started}.holds(effect.id)) continue;
    effect.audience = {};
    effect.is_revealed = rule.hidden;
  }
}

}  // namespace murphy
