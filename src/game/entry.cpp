#include "murphy/game/entry.hpp"

#include <algorithm>

#include "murphy/base/json_writer.hpp"
#include "murphy/game/checksum.hpp"

namespace murphy {
namespace {

std::string optional_text(const Json& json, std::string_view key) {
  return json.find(key) != nullptr ? json.text_at(key) : "";
}

std::span<const Json> optional_items(const Json& json, std::string_view key) {
  return json.find(key) != nullptr ? std::span(json.at(key, Json::Kind::array).items) : std::span<const Json>();
}

Roll roll_from_json(const Json& json) {
  Roll roll;
  roll.label = json.text_at("label");
  roll.dice = json.text_at("dice");
  const auto& faces = json.at("faces", Json::Kind::array).items;
  if (!faces.empty() && faces.front().is(Json::Kind::text)) roll.symbols = json.words_at("faces");
  for (const Json& face : faces)
    roll.faces.push_back(roll.symbols.empty() ? from_json(face).number() : std::ssize(roll.faces) + 1);
  for (const Json& at : optional_items(json, "rolled")) roll.rolled.push_back(static_cast<std::size_t>(at.number));
  roll.called = json.find("called") != nullptr;
  roll.ran_out = json.find("ran_out") != nullptr;
  roll.shown = optional_text(json, "shown");
  for (const Json& at : optional_items(json, "dropped")) roll.dropped.push_back(static_cast<std::size_t>(at.number));
  roll.total = json.at("total", Json::Kind::number).number;
  roll.typed = json.at("typed", Json::Kind::flag).number != 0;
  roll.each = json.find("each") != nullptr;
  roll.note = optional_text(json, "note");
  return roll;
}

Event event_from_json(const Json& json) {
  Event event;
  event.hidden = json.at("hidden", Json::Kind::flag).number != 0;
  if (json.find("aside") != nullptr) event.role = Role::aside;
  if (json.find("echo") != nullptr) event.role = Role::echo;
  event.who = optional_text(json, "who");
  event.title = optional_text(json, "title");
  event.outcome = optional_text(json, "outcome");
  event.text = json.text_at("text");
  event.secret = optional_text(json, "secret");
  event.to = optional_text(json, "to");
  const Words reasons = json.find("why") != nullptr ? json.words_at("why") : Words();
  for (const Json& offer : optional_items(json, "offers")) {
    event.offers.push_back({offer.text_at("action"), record_from_json(offer.at("args", Json::Kind::object)),
                            event.offers.size() < reasons.size() ? reasons[event.offers.size()] : ""});
  }
  event.bare = optional_text(json, "bare");
  // The plain format prints this as it stands.
  for (std::size_t at = 0; at < event.bare.size(); ++at) {
    if (control_length(event.bare, at) > 0) throw UnplacedError("a roll's result holds a control character");
  }
  if (json.find("values") != nullptr) event.values = record_from_json(json.at("values", Json::Kind::object));
  // In an event, this key has nothing to do with typed dice.
  if (json.find("typed") != nullptr) event.literals = json.words_at("typed");
  std::erase(event.literals, "");
  for (const Json& roll : optional_items(json, "rolls")) event.rolls.push_back(roll_from_json(roll));
  for (const Json& card : optional_items(json, "cards")) {
    event.cards.push_back(
        {card.text_at("label"), card.text_at("card"), card.at("typed", Json::Kind::flag).number != 0});
  }
  return event;
}

std::vector<Event> events_in(const Json& json) {
  std::vector<Event> events;
  for (const Json& event : json.at("events", Json::Kind::array).items) events.push_back(event_from_json(event));
  return events;
}

void write_saved_events(JsonWriter& out, const std::vector<Event>& events) {
  out.key("events").each(events, [&](const Event& event) {
    out.value([&] {
      out.member("hidden", event.hidden);
      write_event_members(out, event);
      out.member_if_any("aside", event.role == Role::aside).member_if_any("bare", event.bare);
      out.member_if_any("echo", event.role == Role::echo).member_if_any("typed", event.literals);
      if (!event.offers.empty()) out.key("why").each(event.offers, [&](const Offer& offer) { out.value(offer.why); });
    });
  });
}

}  // namespace

void write_entry_members(JsonWriter& out, const Entry& entry) {
  out.member("number", entry.number).member("head", entry.head).member("follows", entry.follows);
  out.member("streams", entry.streams).member("command", entry.command);
  if (!entry.request.is(Json::Kind::null)) out.member("request", entry.request);
  if (entry.pack.record > 1) out.member("pack_record", entry.pack.record).member("pack_offset", entry.pack.offset);
  out.member_if_any("reloaded", entry.reloaded).member_if_any("lost", entry.lost).member_if_any("remark", entry.remark);
  write_saved_events(out, entry.events);
  if (!entry.tellings.empty()) {
    out.key("tellings").each(entry.tellings, [&](const Telling& telling) {
      out.value([&] { write_saved_events(out.member("side", telling.side), telling.events); });
    });
  }
  const SavedState& state = entry.state;
  if (!state.changes.is(Json::Kind::null)) out.member("changes", state.changes);
  if (state.is_whole()) {
    out.member("state", state.whole);
  } else {
    out.member("earlier", state.earlier).member("turn", entry.turn).member("state_crc", state.crc);
  }
}

std::string line_of(const Entry& entry) {
  return sealed_line([&](JsonWriter& out) { write_entry_members(out, entry); });
}

Json json_of(const State& state) {
  Faults none;
  return parse_json(json_text(state), none);
}

Entry entry_from_json(Json json) {
  Entry entry;
  entry.number = json.count_at("number");
  entry.head = json.count_at("head");
  entry.follows = json.count_at("follows");
  entry.streams = json.count_at("streams");
  if (entry.head > entry.number || entry.follows >= entry.head)
    throw UnplacedError("it follows a record that is not before it");
  entry.command = json.words_at("command");
  if (entry.command.empty()) throw UnplacedError("it has no command");
  if (json.find("request") != nullptr) entry.request = json.at("request", Json::Kind::object);
  entry.lost = json.find("lost") != nullptr;
  entry.remark = optional_text(json, "remark");
  entry.events = events_in(json);
  for (const Json& telling : optional_items(json, "tellings"))
    entry.tellings.push_back({telling.text_at("side"), events_in(telling)});
  if (json.find("pack_record") != nullptr)
    entry.pack = {json.count_at("pack_record"), static_cast<std::size_t>(json.count_at("pack_offset"))};
  if (entry.pack.record < 1 || entry.pack.record > entry.number)
    throw UnplacedError("its pack is in a record that is not before it");
  const auto take = [&](std::string_view key, Json::Kind kind) {
    const auto place = &json.at(key, kind) - json.items.data();
    return std::move(json.items[static_cast<std::size_t>(place)]);
  };
  const bool is_whole = json.find("state") != nullptr || json.find("changes") == nullptr || entry.number == 1;
  if (json.find("changes") != nullptr) entry.state.changes = take("changes", Json::Kind::array);
  if (is_whole) {
    entry.state.whole = take("state", Json::Kind::object);
  } else {
    entry.state.earlier = take("earlier", Json::Kind::array);
    entry.state.crc = json.text_at("state_crc");
  }
  entry.turn = (is_whole ? entry.state.whole : json).count_at("turn");
  return entry;
}

}  // namespace murphy
