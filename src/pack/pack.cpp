#include "murphy/pack/pack.hpp"

#include <algorithm>
#include <initializer_list>

#include "murphy/base/names.hpp"

namespace murphy {

const Table& Pack::table(TableId id) const {
  // A number that is out of range can only come from a saved game that has been edited.
  if (id.index >= tables.size()) throw UnplacedError("there is no such table");
  return tables[id.index];
}

bool Pack::is_loose_end(const Fault& fault) const {
  return std::ranges::any_of(loose_ends, [&](const auto& end) {
    return end.second.offset == fault.offset && end.second.message == fault.message;
  });
}

const Action* Pack::action(std::string_view wanted) const {
  return find_action(actions, wanted);
}

std::span<const Table> Pack::own_tables() const {
  const auto all = named_tables();
  return {all.begin(), std::ranges::find_if(all, [](const Table& each) { return each.reading.linked; })};
}

std::optional<TableId> Pack::find_table(std::string_view wanted) const {
  const auto found = table_keys.find(name_key(wanted));
  return found != table_keys.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<const Steps*> EffectRule::handlers() const {
  std::vector<const Steps*> all = {&at_turn_start, &at_turn_end, &units.picked};
  if (then) all.push_back(&*then);
  if (units.lost) all.push_back(&*units.lost);
  std::erase_if(all, [](const Steps* steps) { return steps->empty(); });
  return all;
}

void EffectRule::visit_parts(const PartVisitor& visit) const {
  for (const Template* each : {&title, &text, &secret, &units.each}) visit.text(*each);
  if (row) visit.text(row->words_each_turn), visit.text(row->if_none);
  for (const auto* expr : {&after, &lasts, &remind, &units.on, &units.pick}) {
    if (*expr) visit.expression(**expr);
  }
}

bool Pack::lends_words(const Row& row) const {
  return std::ranges::any_of(row.after, [&](const Step& step) {
    return step.as<verb::Start>() != nullptr && effects[step.as<verb::Start>()->effect].from_row;
  });
}

const EffectRule& Pack::effect(std::size_t index) const {
  if (index < effects.size()) return effects[index];
  static const Expr always{Expr::Constant{Value(true)}};
  static const EffectRule open{.id = "typed", .remind = always, .offset = 0};
  static const EffectRule hidden{.id = "typed in secret", .hidden = true, .remind = always, .offset = 1};
  return index == own_effect(true) ? hidden : open;
}

const Action* find_action(const std::vector<Action>& actions, std::string_view name) {
  const auto found = std::ranges::find_if(actions, [&](const Action& action) { return same_name(action.name, name); });
  return found != actions.end() ? &*found : nullptr;
}

}  // namespace murphy
