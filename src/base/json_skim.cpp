// Finding the members of an object in sound JSON, without the work of reading them.
#include "json_string.hpp"
#include "murphy/base/json.hpp"

namespace murphy {
namespace {

/// The comma or the brace that ends the member which this place is in.
std::size_t end_of_member(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      at = after_string(text, at) - 1;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (depth == 0 && (c == '}' || c == ']' || c == ',')) {
      break;
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
  return at;
}

void move_on(Json& json, std::size_t by) {
  json.offset += by;
  json.key_offset += by;
  for (Json& item : json.items) move_on(item, by);
}

}  // namespace

Json skim_object(std::string_view text, std::size_t offset, int levels) {
  Json object = Json::of(Json::Kind::null, offset);
  std::size_t at = text.find_first_of("\"}", offset);
  while (at < text.size() && text[at] == '"') {
    const std::size_t colon = after_string(text, at);
    const std::size_t value = text.find_first_not_of(": \n", colon);
    const bool goes_in = levels > 1 && text[value] == '{';
    Json& member = object.put(text.substr(at + 1, colon - at - 2),
                              goes_in ? skim_object(text, value, levels - 1) : Json::of(Json::Kind::null, value));
    member.key_offset = at;
    if (!goes_in) member.number = static_cast<std::int64_t>(end_of_member(text, value) - value);
    at = text.find_first_of("\"}", value + static_cast<std::size_t>(member.number));
  }
  object.number = static_cast<std::int64_t>(at + 1 - offset);
  return object;
}

void read_skimmed(std::string_view text, Json& member) {
  if (!member.is(Json::Kind::null)) return;
  Json whole = parse_sound_json(text.substr(member.offset, static_cast<std::size_t>(member.number)));
  move_on(whole, member.offset);
  whole.key = std::move(member.key);
  whole.key_offset = member.key_offset;
  member = std::move(whole);
}

}  // namespace murphy
