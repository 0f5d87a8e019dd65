#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "murphy/base/source.hpp"

namespace murphy {

/// A JSON document, which remembers where each value was written and the order of its keys. It is for what is read,
/// and for packs that are put together. Other output goes straight to a JsonWriter.
struct Json {
  enum class Kind : std::uint8_t { null, flag, number, fraction, text, array, object };

  Kind kind = Kind::null;
  std::int64_t number = 0;  ///< a number, or a flag as 0 or 1
  std::string text;         ///< a text, or a fraction as written
  std::vector<Json> items;  ///< of an array or an object
  std::string key;          ///< its name in the object that holds it
  std::size_t offset = 0;
  std::size_t key_offset = 0;

  static Json of(Kind kind, std::size_t offset = 0);
  static Json of_text(std::string_view text, std::size_t offset = 0);
  static Json of_number(std::int64_t number, std::size_t offset = 0);
  static Json of_flag(bool flag);
  static Json of_words(const Words& words);
  /// An object whose members are all texts.
  static Json of_texts(std::initializer_list<std::pair<std::string_view, std::string_view>> members);

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] const Json* find(std::string_view name) const;

  // Members that must be there: each throws an UnplacedError if it is missing or of another kind.
  [[nodiscard]] const Json& at(std::string_view name, Kind wanted) const;
  [[nodiscard]] const std::string& text_at(std::string_view name) const { return at(name, Kind::text).text; }
  [[nodiscard]] Words words_at(std::string_view name) const;
  /// From 0 to 2^53-1, so that it can be added to without a care.
  [[nodiscard]] std::int64_t count_at(std::string_view name) const;

  /// Adds a member to an object.
  Json& put(std::string_view name, Json value);
};

/// Reads JSON, in which comments are allowed. Bad syntax or nesting throws an UnplacedError; duplicate keys are faults.
Json parse_json(std::string_view text, Faults& faults);
/// True if the text is sound JSON as far as it goes, and stops before the end of its value.
bool is_unfinished_json(std::string_view text);

class JsonWriter;
void write_json(JsonWriter& out, const Json& json);

/// Laid out for a person to edit: one row of a table to a line.
std::string tidy_json(const Json& json);

}  // namespace murphy
