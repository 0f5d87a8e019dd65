#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The words of a heading or a cell, and what stands between them.
namespace murphy {

/// What stands before a word. A hyphen sets off "Reserves-hidden", but it also joins "hidden-valley".
enum class Divide : std::uint8_t { space, hyphen, punctuation, bracket };

struct Token {
  std::string word;  ///< in lower case, with a plain apostrophe
  std::size_t from = 0;
  std::size_t to = 0;
  Divide divide = Divide::space;
};
using Tokens = std::span<const Token>;

/// A padlock is a word, and is set off from its neighbours.
inline constexpr std::string_view padlock = "🔒";

std::vector<Token> tokens_of(std::string_view text);
/// True at either end of the text, and wherever punctuation or a bracket comes before this token.
inline bool starts_part(Tokens tokens, std::size_t at) {
  return at >= tokens.size() || tokens[at].divide >= Divide::punctuation;
}
/// How many tokens from the start spell one of these phrases. A plural or a possessive will do for any word.
std::size_t phrase_length(Tokens tokens, std::initializer_list<std::string_view> phrases);
/// Takes out a stretch of text, with the punctuation and emoji that set it off.
void cut_out(std::string& text, std::size_t from, std::size_t to);

}  // namespace murphy
