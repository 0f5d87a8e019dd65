#include "murphy/base/json.hpp"

#include <algorithm>

#include "murphy/base/limits.hpp"

namespace murphy {
namespace {

void append_value(std::string& out, const Json& json, std::string_view space) {
  switch (json.kind) {
    case Json::Kind::null: out += "null"; return;
    case Json::Kind::flag: out += json.number != 0 ? "true" : "false"; return;
    case Json::Kind::number: append_number(out, json.number); return;
    case Json::Kind::fraction: out += json.text; return;
    case Json::Kind::text: append_json_text(out, json.text); return;
    case Json::Kind::array:
    case Json::Kind::object: break;
  }
  const bool object = json.is(Json::Kind::object);
  out += object ? '{' : '[';
  for (const Json& item : json.items) {
    if (&item != json.items.data()) out.append(",").append(space);
    if (object) {
      append_json_text(out, item.key);
      out.append(":").append(space);
    }
    append_value(out, item, space);
  }
  out += object ? '}' : ']';
}

void append_tidy(std::string& out, const Json& json, std::size_t indent) {
  constexpr std::size_t line_width = 100;
  const bool object = json.is(Json::Kind::object);
  const bool flat = std::ranges::all_of(json.items, [](const Json& item) { return item.items.empty(); });
  if (json.items.empty() || (!object && flat)) {
    std::string line;
    append_value(line, json, " ");
    if (json.items.empty() || indent + json.key.size() + line.size() < line_width) {
      out += line;
      return;
    }
  }
  out += object ? "{\n" : "[\n";
  for (const Json& item : json.items) {
    out.append(indent + 2, ' ');
    if (object) {
      append_json_text(out, item.key);
      out += ": ";
      append_tidy(out, item, indent + 2);
    } else {
      append_value(out, item, " ");
    }
    out += &item == &json.items.back() ? "\n" : ",\n";
  }
  out.append(indent, ' ') += object ? '}' : ']';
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

void append_json_text(std::string& out, std::string_view text) {
  out += '"';
  std::size_t copied = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t control = control_length(text, i);
    if (control == 0 && text[i] != '"' && text[i] != '\\') continue;
    out += text.substr(copied, i - copied);
    if (control == 0 || text[i] == '\n') {
      out.append("\\") += control == 0 ? text[i] : 'n';
    } else {
      i += control - 1;
      out += phrase("\\u{:04x}", static_cast<unsigned>(static_cast<unsigned char>(text[i])));
    }
    copied = i + 1;
  }
  out.append(text.substr(copied)) += '"';
}

void append_json(std::string& out, const Json& json) {
  append_value(out, json, "");
}

std::string json_line(const Json& json) {
  std::string out;
  append_json(out, json);
  return out += '\n';
}

std::string tidy_json(const Json& json) {
  std::string out;
  append_tidy(out, json, 0);
  return out += '\n';
}

}  // namespace murphy
