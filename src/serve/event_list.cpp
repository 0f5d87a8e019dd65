#include "event_list.hpp"

#include "murphy/base/json_writer.hpp"
#include "murphy/render/events.hpp"

namespace murphy {
namespace {

template <class Told>
Json marks_for(const Told& event, bool is_first) {
  Json marks = Json::of(Json::Kind::object);
  if (is_first) marks.put("first", Json::of_flag(true));
  if (event.role == Role::aside) marks.put("aside", Json::of_flag(true));
  if (event.role == Role::effect) marks.put("effect", Json::of_flag(true));
  return marks;
}

}  // namespace

void EventList::add(const LogEntry& entry, std::int64_t seed) {
  std::string json;
  const auto writer = make_event_writer(Format::json, {}, json);
  for (const Event& event : entry.events) {
    const bool is_first = &event == entry.events.data();
    Json marks = marks_for(event, is_first);
    if (is_first && !entry.command.empty()) marks.put("command", Json::of_text(entry.command));
    if (event.hidden) marks.put("hidden", Json::of_flag(true));
    if (const std::string dice = chance_text(event); !dice.empty()) marks.put("dice", Json::of_text(dice));
    writer->write(event, {1, seed, entry.turn});
    keep(std::exchange(json, {}), marks);
  }
}

void EventList::add(const PublicEntry& entry) {
  std::string json;
  PlayersWriter writer(Format::json, {}, json);
  for (const PublicEvent& event : entry.events) {
    writer.write(event, 1, entry.turn);
    keep(std::exchange(json, {}), marks_for(event, &event == entry.events.data()));
  }
}

void EventList::keep(std::string event, const Json& marks) {
  event.pop_back();  // the end of its line
  Line& line = lines_.emplace_back(Line{std::move(event), {}});
  JsonWriter(line.marks).value(marks);
  if (lines_.size() > most_) lines_.pop_front();
}

std::string EventList::array_of(std::string Line::* part) const {
  std::string out = "[";
  for (const Line& line : lines_) out.append(out.size() > 1 ? "," : "").append(line.*part);
  return out += ']';
}

std::string Shown::members() const {
  return phrase(R"(,"status":{},"units":{},"log":{},"marks":{{"status":{},"units":{},"log":{}}})", status.events(),
                units.events(), log.events(), status.marks(), units.marks(), log.marks());
}

}  // namespace murphy
