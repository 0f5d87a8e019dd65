#include "tokens.hpp"

#include <algorithm>

#include "murphy/base/text.hpp"

namespace murphy {
namespace {

/// Symbols and emoji start with these bytes. Any other character beyond ASCII is taken for a letter.
bool is_symbol(std::string_view character) {
  return is_ascii(character[0]) ? !is_alphanumeric(character[0]) : is_one_of(character[0], "\xC2\xE2\xEF\xF0");
}

Divide divide_at(std::string_view character) {
  if (is_among(character, {"(", "["})) return Divide::bracket;
  if (is_among(character, {"-", "_", "‐", "‑"})) return Divide::hyphen;
  const bool is_quiet = is_among(character, {" ", "*", "~", "=", "`", "\\", "\"", "'", "‘", "’", "“", "”", "\u00A0"});
  return is_quiet ? Divide::space : Divide::punctuation;
}

/// "GMNotes", "isHidden" and "Secret2" are two words each, and "GMs" is one.
bool starts_new_word(std::string_view text, std::size_t at) {
  const auto is_capital = [&](std::size_t i) { return i < text.size() && ascii_lower(text[i]) != text[i]; };
  const auto is_small = [&](std::size_t i) { return i < text.size() && ascii_upper(text[i]) != text[i]; };
  if (is_digit(text[at])) return at > 1 && is_letter(text[at - 1]) && is_letter(text[at - 2]);
  if (is_among(text.substr(at, 4), {"note", "NOTE", "only", "ONLY"})) return true;
  return is_capital(at) && (is_small(at - 1) || (is_small(at + 1) && is_small(at + 2)));
}

/// True of the word itself, its plural and its possessive.
bool is_form_of(std::string_view word, std::string_view stem) {
  return word.starts_with(stem) && is_among(word.substr(stem.size()), {"", "s", "'s"});
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
  constexpr std::size_t longest = 2'000;
  text = text.substr(0, longest);
  std::vector<Token> tokens;
  Divide divide = Divide::punctuation;
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    while (end < text.size() && !starts_character(text[end])) ++end;
    const std::string_view character = text.substr(at, end - at);
    const bool in_word = !tokens.empty() && tokens.back().to == at && tokens.back().word != padlock;
    const bool in_initials = in_word && character == "." && is_among(tokens.back().word, {"g", "d", "gm", "dm"}) &&
                             (tokens.back().word.size() == 1 || text[at - 2] == '.');
    const bool is_sign = !in_word && is_one_of(character[0], "+-") && end < text.size() && is_digit(text[end]);
    if (in_initials || (in_word && is_among(character, {"'", "’", "‘"}) && lower(text.substr(end, 1)) == "s")) {
      if (!in_initials) tokens.back().word += '\'';
      tokens.back().to = end;
    } else if (is_among(character, {padlock, "🔐"})) {
      tokens.push_back({std::string(padlock), at, end, std::max(divide, Divide::punctuation)});
      divide = Divide::punctuation;
    } else if (is_symbol(character) && !is_sign) {
      const bool is_dash = character == "-" && !in_word;
      divide = std::max(divide, is_dash ? Divide::punctuation : divide_at(character));
    } else {
      if (!in_word || starts_new_word(text, at)) tokens.push_back({"", at, end, std::exchange(divide, Divide::space)});
      for (const char byte : character) tokens.back().word += ascii_lower(byte);
      tokens.back().to = end;
    }
  }
  return tokens;
}

std::size_t phrase_length(Tokens tokens, std::initializer_list<std::string_view> phrases) {
  for (std::string_view phrase : phrases) {
    for (std::size_t length = 0; length < tokens.size() && tokens[length].word[0] == phrase[0];) {
      const std::size_t end = phrase.find(' ');
      if (!is_form_of(tokens[length++].word, phrase.substr(0, end))) break;
      if (end == std::string_view::npos) return length;
      phrase.remove_prefix(end + 1);
    }
  }
  return 0;
}

void cut_out(std::string& text, std::size_t from, std::size_t to) {
  const auto in_word = [&](std::size_t at) {
    while (at > 0 && !starts_character(text[at])) --at;
    return !is_symbol(std::string_view(text).substr(at, 1));
  };
  const std::size_t start = from;
  while (from > 0 && !in_word(from - 1) && !is_one_of(text[from - 1], ")]\"")) --from;
  const std::size_t end = to;
  while (to < text.size() && !in_word(to)) ++to;
  std::string around = text.substr(from, start - from) + text.substr(end, to - end);
  for (const std::string_view pair : {"()", "[]"}) {
    if (const auto open = around.find(pair[0]);
        open != std::string::npos && around.find(pair[1], open) != std::string::npos)
      around.erase(open, around.find(pair[1], open) + 1 - open);
  }
  // What is left of the brackets belongs to other words, as in "Tiger (tank, hidden)".
  std::string kept = contains(around, ")") ? ")" : (contains(around, "(") ? " (" : "");
  if (kept.empty() && from > 0 && to < text.size()) kept = trim(around).empty() ? " " : ", ";
  text.replace(from, to - from, kept);
}

}  // namespace murphy
