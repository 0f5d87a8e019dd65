#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Which words are a mark of secrecy. Every reader of tables and of units asks here.
namespace murphy {

/// What some words are. Each of these takes all the marks of the one before it, and more.
enum class Label : std::uint8_t {
  sentence,  ///< only what can mean nothing else: "GM only", "not for players"
  name,      ///< or a mark that stands apart: "Tiger (hidden)", "Reserves - secret", "Umpire"
  title,     ///< or one that leads: "Secret orders", "Referee's events". "Hidden valley" is only a title
  column,    ///< or one anywhere: "Hidden position"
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

/// True of a line that is a mark and cannot be a result: "GM only" or "Secret:", but not "Hidden".
bool is_banner(std::string_view line);

/// Where the secret starts in a result such as "A farm. GM only: it is mined". All of "Mines (GM only)" is secret.
/// Only a callout or a sure mark that stands apart counts, since "Hidden: -1 to hit" is just a result.
std::optional<std::size_t> secret_start(std::string_view result);

/// What a cell says under a heading such as "Hidden". Nothing if it is neither yes nor no.
std::optional<bool> yes_or_no(std::string_view cell);

}  // namespace murphy
