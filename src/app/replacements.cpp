#include "replacements.hpp"

#include <algorithm>

namespace murphy {
namespace {

std::string outcome_replaced_by(const Event& event) {
  const Value* outcome = find_in(event.values, "replaces");
  return outcome != nullptr && outcome->is(Value::Kind::text) ? outcome->text() : "";
}

}  // namespace

bool replaces_another(const Event& event) {
  return !outcome_replaced_by(event).empty();
}

void Replacements::mark(LogEntry& entry) {
  for (auto event = entry.events.rbegin(); event != entry.events.rend(); ++event) {
    const auto found = std::ranges::find_if(
        sought_, [&](const Sought& each) { return each.who == event->who && each.outcome == event->outcome; });
    if (found == sought_.end()) continue;
    std::string& words =
        event->hidden || event->audience().within(found->audience) != event->audience() ? event->secret : event->text;
    std::string marked = "(Replaced later, so it does not count.)";
    add_sentence(marked, words);
    words = std::move(marked);
    slot_in(event->values, "replaced") = Value(true);
    sought_.erase(found);
  }
  for (const Event& event : entry.events) {
    if (replaces_another(event)) sought_.push_back({event.who, outcome_replaced_by(event), event.audience()});
  }
}

}  // namespace murphy
