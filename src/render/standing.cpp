#include "murphy/render/standing.hpp"

#include <algorithm>
#include "murphy/base/names.hpp"

namespace murphy {
namespace {

/// For the referee, its title is the name by which it is ended. People get its own title, with that name if they need
/// it.
Event effect_in_words(const EffectView& effect, bool for_people) {
  const std::string name = effect.secrets ? effect.secrets->name : "";
  const bool is_headed = for_people && !name.empty() && !effect.title.empty();
  Event event = summary_of(effect, effect.title.empty() || is_headed ? "" : effect.title + ":");
  event.title = is_headed ? effect.title : name;
  if (is_headed && name != slug(effect.title)) event.title += phrase(" ({})", name);
  event.role = Role::effect;
  event.offers = triggers_of(effect);
  if (effect.to_pick > 0) event.values.emplace_back("to_pick", Value(effect.to_pick));
  event.values.insert(event.values.begin(),
                      {{"effect", Value(name)}, {"copies", Value(effect.copies)}, {"hidden", Value(event.hidden)}});
  if (effect.timing.starts_on) event.values.emplace_back("starts_on", Value(*effect.timing.starts_on));
  if (effect.timing.last_turn) event.values.emplace_back("last_turn", Value(*effect.timing.last_turn));
  return event;
}

std::string fields_text(const UnitView& unit, bool secret) {
  Words parts;
  if (!secret && !unit.kind.empty()) parts.push_back(unit.kind);
  if (!secret && unit.is_hidden) parts.emplace_back("hidden");
  for (const Unit::Field& field : unit.fields) {
    if (field.is_secret != secret) continue;
    parts.push_back(same_name(field.name, "referee only") ? field.value : phrase("{}: {}", field.name, field.value));
  }
  return parts.empty() ? "" : as_sentence(join(parts, "; "));
}

Event side_in_words(const SideFields& side) {
  Event event{.who = side.side, .text = fields_text({.fields = side.fields}, false)};
  for (const Unit::Field& field : side.fields) {
    const auto number = parse_number(field.value);
    slot_in(event.values, lower(field.name)) = number ? Value(*number) : Value(field.value);
  }
  note_literal(event.literals, event.text);
  return event;
}

std::string picker_in_words(const PickView& pick) {
  const std::string owner = pick.side.empty() ? "the owner" : pick.side;
  if (pick.picker == Picker::referee) return "The referee picks.";
  if (pick.picker == Picker::owner) return capitalised(owner) + " picks.";
  if (pick.by_opponent == pick.to_name) return "The opponent picks.";
  return phrase("The opponent picks {}, and then {} picks {}.", pick.by_opponent, owner,
                pick.to_name - pick.by_opponent);
}

std::string pick_in_words(const PickView& pick) {
  Words in_sight;
  Words hidden;
  for (const PickView::Choice& choice : pick.choices) (choice.is_hidden ? hidden : in_sight).push_back(choice.handle);
  const bool is_owners = pick.by_opponent == 0;
  if (is_owners) in_sight.insert(in_sight.end(), hidden.begin(), hidden.end());
  std::string text =
      phrase("To pick for {}{}: {} from {}. {}", pick.title, pick.side.empty() ? "" : phrase(" ({})", pick.side),
             units_wanted(pick.to_name, pick.kind), shortened(listed(in_sight), 300), picker_in_words(pick));
  if (!is_owners && !hidden.empty() && pick.by_opponent < pick.to_name)
    text +=
        phrase(" For its own share, {} may also pick the hidden {}.", pick.side, shortened(listed(hidden, "or"), 300));
  if (pick.to_name < pick.count)
    text += phrase(" Dice then choose {} more among the hidden units.", pick.count - pick.to_name);
  return text;
}

}  // namespace

Event caption_of(const Standing& standing) {
  return Event::for_all(standing.turn == 0 ? standing.title + "."
                                           : phrase("{}, turn {}.", standing.title, standing.turn));
}

std::vector<Event> totals_in_words(const Standing& standing) {
  std::vector<Event> events;
  std::ranges::transform(standing.side_fields, std::back_inserter(events), side_in_words);
  return events;
}

std::vector<Event> effects_in_words(const Standing& standing, Format format) {
  std::vector<Event> events = totals_in_words(standing);
  for (const EffectView& effect : standing.effects) {
    Event& event = events.emplace_back(effect_in_words(effect, is_for_people(format)));
    std::ranges::copy_if(standing.literals, std::back_inserter(event.literals), [&](const std::string& typed) {
      return contains(event.title, typed) || contains(event.text, typed) || contains(event.secret, typed);
    });
  }
  for (const auto& [table, rows] : standing.drawn)
    events.push_back(Event::for_referee(phrase("Drawn from {}: {}.", table, shortened(join(rows, "; "), 600))));
  return events;
}

Event unit_in_words(const UnitView& unit) {
  Event event{
      .who = unit.side, .title = unit.name, .text = fields_text(unit, false), .secret = fields_text(unit, true)};
  event.role = Role::aside;
  for (const std::string* typed : {&event.title, &event.text, &event.secret}) note_literal(event.literals, *typed);
  List effects;
  for (const UnitView::Burden& effect : unit.effects) {
    effects.emplace_back(effect.name);
    std::string line = effect.audience.side.empty() || unit.is_hidden ? "" : phrase("[{} only]", effect.audience.side);
    if (!effect.title.empty()) add_sentence(line, effect.title + ":");
    add_sentence(line, as_sentence(effect.text));
    add_sentence(line, timing_of(effect.timing));
    extend(effect.audience.is_referee_only ? event.secret : event.text, "\n", line);
    if (effect.is_typed) note_literal(event.literals, effect.text);
  }
  event.values = unit.values;
  std::erase_if(event.values, [](const auto& value) { return is_among(value.first, {"name", "side"}); });
  slot_in(event.values, "effects") = Value(std::move(effects));
  if (unit.is_hidden) slot_in(event.values, "hidden") = Value(true);
  return event;
}

std::vector<Event> cues_in_words(const Cues& cues) {
  std::vector<Event> events;
  events.reserve(cues.picks.size() + cues.waiting.size());
  for (const PickView& pick : cues.picks) events.push_back(Event::for_referee(pick_in_words(pick)));
  if (!events.empty()) events.back().offers.push_back({"pick", {}, "To answer, type this and then the names"});
  for (const Waiting& waiting : cues.waiting) {
    Event& event = events.emplace_back(Event::for_referee(""));
    for (const std::string& happening : waiting.triggers)
      event.offers.push_back(
          {"trigger", {{"happening", Value(happening)}}, capitalised(waiting.effect) + " waits for"});
  }
  for (Event& event : events) event.role = Role::aside;
  return events;
}

}  // namespace murphy
