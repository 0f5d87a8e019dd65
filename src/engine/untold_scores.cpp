#include "murphy/engine/untold_scores.hpp"

#include <algorithm>

#include "murphy/base/names.hpp"

namespace murphy {
namespace {

void add_to_belief(std::string& value, std::int64_t amount) {
  if (const auto number = value.empty() ? 0 : number_in(Unit::Field{.value = value}))
    value = phrase("{}{}", calculate(Op::add, *number, amount), mark_after_number(value));
}

std::optional<Event> tell(const SideFields::Untold& score, SideFields& side) {
  const auto field =
      std::ranges::find_if(side.fields, [&](const Unit::Field& each) { return same_name(each.name, score.field); });
  if (field == side.fields.end() || !field->last_public) return std::nullopt;
  add_to_belief(*field->last_public, score.amount);
  for (auto& [hearer, value] : field->for_sides) {
    if (!same_name(hearer, score.hearer)) add_to_belief(value, score.amount);
  }
  if (field->is_secret || score.amount == 0) return std::nullopt;
  Event event = Event::for_all(phrase("Revealed: {} {:+}, now {}.", field->name, score.amount, *field->last_public));
  event.who = side.side;
  for (const std::string* typed : {&side.side, &field->name}) note_literal(event.literals, *typed);
  return event;
}

}  // namespace

void note_untold(SideFields& side, const SideFields::Untold& score) {
  const auto earlier = std::ranges::find_if(side.untold, [&](const SideFields::Untold& each) {
    return each.units == score.units && each.hearer == score.hearer && same_name(each.field, score.field);
  });
  if (earlier == side.untold.end()) return side.untold.push_back(score);
  earlier->amount = calculate(Op::add, earlier->amount, score.amount);
}

std::vector<Event> tell_open_scores(State& state) {
  const auto is_open = [&](const SideFields::Untold& score) {
    return std::ranges::none_of(score.units, [&](UnitId id) { return state.roster[id].is_hidden; });
  };
  std::vector<Event> events;
  for (SideFields& side : state.side_fields) {
    for (const SideFields::Untold& score : side.untold) {
      if (auto event = is_open(score) ? tell(score, side) : std::nullopt) events.push_back(std::move(*event));
    }
    std::erase_if(side.untold, is_open);
  }
  return events;
}

}  // namespace murphy
