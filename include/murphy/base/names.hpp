#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "murphy/base/text.hpp"

/// Names as users type them.
namespace murphy {

constexpr char key_character(char c) {
  return c == ' ' || c == '_' ? '-' : ascii_lower(c);
}

/// The form in which names are compared: lower case, with spaces and underscores as hyphens.
std::string name_key(std::string_view name);
bool have_same_key(std::string_view a, std::string_view b);

/// The same, and quick where names are searched: most are told apart by their last letter.
inline bool same_name(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return a.size() == b.size();
  if (is_ascii(a.back()) && is_ascii(b.back()) && key_character(a.back()) != key_character(b.back())) return false;
  return have_same_key(a, b);
}

/// A name made from a title: "Heavy Fog/Dust" gives "heavy-fog-dust".
std::string slug(std::string_view title);

/// The key, without what people leave out: accents, curly quotes and a first "the".
std::string key_as_typed(std::string_view name);
/// The known name that a person has typed: the same one, or else the only one that differs in what people leave out.
std::optional<std::string> name_typed(std::string_view word, std::span<const std::string> known);

/// The known name that was most likely meant, if any is close.
std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> known);

/// "unknown table 'wether'; did you mean 'weather'?", or else a list of the names that there are.
std::string unknown_name(std::string_view kind, std::string_view word, std::span<const std::string> known);

}  // namespace murphy
