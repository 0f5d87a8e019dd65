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

void write_event_members(JsonWriter& out, const Event& event) {
  out.member_if_any("who", event.who).member_if_any("title", event.title).member_if_any("outcome", event.outcome);
  out.member("text", event.text).member_if_any("secret", event.secret);
  out.member_if_any("values", event.values).member_if_any("rolls", event.rolls);
  if (event.cards.empty()) return;
  out.key("cards").each(event.cards, [&](const Draw& draw) {
    out.value([&] { out.member("label", draw.label).member_if_any("card", draw.card).member("typed", draw.typed); });
  });
}

}  // namespace murphy
