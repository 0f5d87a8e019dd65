#include "murphy/base/json.hpp"

#include <algorithm>

#include "murphy/base/json_writer.hpp"
#include "murphy/base/limits.hpp"

namespace murphy {
namespace {

bool fits_a_line(const Json& json, std::size_t indent) {
  constexpr std::size_t line_width = 100;
  if (json.items.empty()) return true;
  if (json.is(Json::Kind::object) ||
      !std::ranges::all_of(json.items, [](const Json& item) { return item.items.empty(); }))
    return false;
  std::string line;
  JsonWriter(line, JsonWriter::Spacing::for_people).value(json);
  return indent + json.key.size() + line.size() < line_width;
}

void write_tidy(JsonWriter& out, const Json& json, std::size_t indent) {
  if (fits_a_line(json, indent)) return write_json(out, json);
  const bool is_object = json.is(Json::Kind::object);
  const auto write_item = [&](const Json& item) {
    out.new_line(indent + 2);
    is_object ? write_tidy(out.key(item.key), item, indent + 2) : write_json(out, item);
    if (&item == &json.items.back()) out.last_line(indent);
  };
  is_object ? out.value([&] { std::ranges::for_each(json.items, write_item); }) : out.each(json.items, write_item);
}

}  // namespace

Json Json::of(Kind kind, std::size_t offset) {
  Json json;
  json.kind = kind;
  json.offset = json.key_offset = offset;
  return json;
}

Json Json::of_text(std::string_view text, std::size_t offset) {
  Json json = of(Kind::text, offset);
  json.text = text;
  return json;
}

Json Json::of_number(std::int64_t number, std::size_t offset) {
  Json json = of(Kind::number, offset);
  json.number = number;
  return json;
}

Json Json::of_flag(bool flag) {
  Json json = of(Kind::flag);
  json.number = flag ? 1 : 0;
  return json;
}

Json Json::of_texts(std::initializer_list<std::pair<std::string_view, std::string_view>> members) {
  Json json = of(Kind::object);
  for (const auto& [name, words] : members) json.put(name, of_text(words));
  return json;
}

Json Json::of_words(const Words& words) {
  Json json = of(Kind::array);
  for (const auto& word : words) json.items.push_back(of_text(word));
  return json;
}

const Json* Json::find(std::string_view name) const {
  if (!is(Kind::object)) return nullptr;
  for (const Json& member : items) {
    if (same_bytes(member.key, name)) return &member;
  }
  return nullptr;
}

const Json& Json::at(std::string_view name, Kind wanted) const {
  const Json* found = find(name);
  if (found == nullptr || !found->is(wanted))
    throw UnplacedError(phrase("\"{}\" is missing or of the wrong type", name));
  return *found;
}

Words Json::words_at(std::string_view name) const {
  Words words;
  for (const Json& item : at(name, Kind::array).items) {
    if (!item.is(Kind::text)) throw UnplacedError(phrase("\"{}\" holds something that is not text", name));
    words.push_back(item.text);
  }
  return words;
}

std::int64_t Json::count_at(std::string_view name) const {
  const std::int64_t count = at(name, Kind::number).number;
  if (count < 0 || count > limits::seed) throw UnplacedError(phrase("\"{}\" is out of range", name));
  return count;
}

Json& Json::put(std::string_view name, Json value) {
  value.key = name;
  return items.emplace_back(std::move(value));
}

void write_json(JsonWriter& out, const Json& json) {
  switch (json.kind) {
    case Json::Kind::null: out.value(nullptr); break;
    case Json::Kind::flag: out.value(json.number != 0); break;
    case Json::Kind::number: out.value(json.number); break;
    case Json::Kind::fraction: out.value(JsonWriter::Decimal{json.text}); break;
    case Json::Kind::text: out.value(json.text); break;
    case Json::Kind::array: out.value(json.items); break;
    case Json::Kind::object:
      out.value([&] {
        for (const Json& member : json.items) out.member(member.key, member);
      });
  }
}

std::string tidy_json(const Json& json) {
  std::string text;
  {
    JsonWriter out(text, JsonWriter::Spacing::for_people);
    write_tidy(out, json, 0);
  }
  return text += '\n';
}

}  // namespace murphy
