#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Which words are a mark of secrecy. Every reader of tables and of units asks here.
namespace murphy {

/// What some words are. Each of these takes all the marks of the one before it, and more.
enum class Label : std::uint8_t {
  sentence,         ///< only what can mean nothing else: "GM only", "not for players"
  name,             ///< or a mark that stands apart: "Tiger (hidden)", "Reserves - secret", "Umpire"
  title,            ///< or one that leads: "Secret orders", "Referee's events". "Hidden valley" is only a title
  column,           ///< or one anywhere: "Hidden position"
  column_of_words,  ///< or one that would mean something else over figures: "Restricted", "Germany only"
};

enum class Secrecy : std::uint8_t {
  unmarked,
  secret,
  open,  ///< it says "(public)", which overrules any mark
};

Secrecy secrecy_of(std::string_view words, Label label);
inline bool is_marked(std::string_view words, Label label) {
  return secrecy_of(words, label) == Secrecy::secret;
}

/// "Germany" for "Germany (hidden)". Empty if the words are a mark and nothing more.
std::string without_marks(std::string_view words);
/// Without "(public)", which is said to Murphy and not to the reader.
std::string without_public(std::string_view words);

/// The same as `without_marks`, but empty for a title such as "Secret reserves", which does not say whose they are.
std::string subject_of(std::string_view title);

struct UnitWords {
  std::string words;  ///< without the marks that can be taken out
  bool is_hidden = false;
  /// "tank" for "hidden tank". That is no mark until the caller says so, since "Hidden valley" may be a side.
  std::string after_hidden;
};

/// Reads a unit's name, kind or side. "Concealed" and "HIP" are marks here, and so is a last word: "Tiger hidden".
UnitWords unit_words(std::string_view text);
/// True of a field such as "hidden in the woods". "Flank left (secret)" hides only itself.
bool says_unit_is_hidden(std::string_view field);

/// True of a line that is a mark and cannot be a result: "GM only" or "Secret:", but not "Hidden".
bool is_banner(std::string_view line);
/// True of a banner that can speak of the table above it, when there is nothing under it.
bool is_footer(std::string_view line);

/// Where the secret starts in a result such as "A farm. GM: it is mined". All of "Mines (secret)" is secret.
/// "Hidden: -1 to hit" is just a result.
std::optional<std::size_t> secret_start(std::string_view result);

}  // namespace murphy
