#include "murphy/engine/event.hpp"

#include "murphy/base/json_writer.hpp"

namespace murphy {

void note_literal(Words& literals, const std::string& typed) {
  if (typed.find_first_of("\\`*_[]<>|~&$=%^#") != std::string::npos && std::ranges::count(literals, typed) == 0)
    literals.push_back(typed);
}

Event Event::for_referee(std::string secret) {
  Event event;
  event.secret = std::move(secret);
  event.hidden = true;
  return event;
}

Event Event::for_all(std::string text) {
  Event event;
  event.text = std::move(text);
  return event;
}

void Event::confine_to(const Audience& others) {
  const Audience left = audience().within(others);
  to = left.side;
  if (!left.is_referee_only || std::exchange(hidden, true)) return;
  Words parts = {title.empty() || text.empty() ? title : title + ":", std::exchange(text, {}), secret};
  std::erase(parts, "");
  title.clear();
  secret = join(parts, " ");
}

void write_json(JsonWriter& out, const Roll& roll) {
  out.value([&] {
    out.member("label", roll.label).member_if_any("dice", roll.dice);
    out.key("faces").each(roll.faces, [&](std::int64_t face) {
      roll.symbols.empty() ? out.value(face) : out.value(roll.face_text(face));
    });
    out.member_if_any("dropped", roll.dropped).member("total", roll.total).member("typed", roll.typed);
    out.member_if_any("rolled", roll.rolled)
        .member_if_any("called", roll.called)
        .member_if_any("ran_out", roll.ran_out);
    out.member_if_any("shown", roll.shown).member_if_any("each", roll.each).member_if_any("note", roll.note);
  });
}

void write_json(JsonWriter& out, const Draw& draw) {
  out.value([&] { out.member("label", draw.label).member_if_any("card", draw.card).member("typed", draw.typed); });
}

void write_json(JsonWriter& out, const Offer& offer) {
  out.value([&] { out.member("action", offer.action).member("args", offer.arguments); });
}

void write_event_members(JsonWriter& out, const Event& event) {
  out.member_if_any("who", event.who).member_if_any("title", event.title).member_if_any("outcome", event.outcome);
  out.member("text", event.text).member_if_any("secret", event.secret).member_if_any("to", event.to);
  out.member_if_any("values", event.values).member_if_any("rolls", event.rolls);
  out.member_if_any("cards", event.cards).member_if_any("offers", event.offers);
}

}  // namespace murphy
