#include "murphy/engine/players_view.hpp"

#include <algorithm>

namespace murphy {

std::optional<PublicEvent> PublicEvent::of(const Event& event, const Viewer& viewer) {
  if (event.hidden || event.role == Role::echo || !event.audience().includes(viewer)) return std::nullopt;
  PublicEvent seen;
  seen.who = event.who;
  seen.title = event.title;
  seen.text = event.text;
  seen.bare = event.bare;
  seen.to = event.to;
  seen.role = event.role;
  const auto is_seen = [&](const std::string& word) { return contains(seen.title, word) || contains(seen.text, word); };
  std::ranges::copy_if(event.literals, std::back_inserter(seen.literals), is_seen);
  return seen;
}

std::vector<PublicEvent> heard_by(const Viewer& viewer, std::span<const Event> events) {
  std::vector<PublicEvent> seen;
  for (const Event& event : events) {
    if (auto one = PublicEvent::of(event, viewer)) seen.push_back(std::move(*one));
  }
  return seen;
}

PublicError::PublicError(const Error& error) {
  const Diagnostic& first = error.diagnostics().front();
  if (first.for_players.empty()) {
    diagnostic_ = {.message = "that could not be done, and the reason is for the referee",
                   .remedy = Remedy::look_as_referee};
    return;
  }
  diagnostic_ = {
      .message = first.for_players, .remedy = first.remedy, .subject = first.subject, .option = first.option};
  // A line of a file may hold anything, but the request's own text is what the reader has just written.
  if (first.place && first.place->file.empty()) diagnostic_.place = first.place;
}

std::vector<Unit::Field> fields_known_to(const Viewer& viewer, std::vector<Unit::Field> fields) {
  for (Unit::Field& field : fields) {
    if (field.last_public && !viewer.is_referee()) field.value = *field.last_public;
    for (const auto& [side, value] : std::exchange(field.for_sides, {})) {
      if (!viewer.is_referee() && viewer.shares_secrets_of(side)) field.value = value;
    }
    if (!viewer.is_referee()) field.last_public.reset();
  }
  std::erase_if(fields, [&](const Unit::Field& field) {
    return field.value.empty() || (field.is_secret && !viewer.is_referee());
  });
  return fields;
}

}  // namespace murphy
