#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace murphy {

using Words = std::vector<std::string>;

std::string phrase_from(fmt::string_view pattern, fmt::format_args args);

/// fmt::format, with its machinery compiled in one file instead of in every one.
template <class... Args>
std::string phrase(fmt::format_string<const Args&...> pattern, const Args&... args) {
#if FMT_VERSION >= 100000
  return phrase_from(pattern.get(), fmt::make_format_args(args...));
#else
  return phrase_from(pattern, fmt::make_format_args(args...));
#endif
}

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool is_alphanumeric(char c) {
  return is_letter(c) || is_digit(c);
}
constexpr bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
/// False for the second and later bytes of a UTF-8 character.
constexpr bool starts_character(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) != 0x80;
}
constexpr char ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr char ascii_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

/// The bytes taken by the control character at this position (1, or 2 for U+0080 to U+009F), or else 0.
constexpr std::size_t control_length(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte < 0x20 || byte == 0x7F) return 1;
  return byte == 0xC2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0 ? 2 : 0;
}

/// As `==`, but quicker in a search among names: most of one length differ in their first letter or their last.
constexpr bool same_bytes(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.empty() || (a[0] == b[0] && a.back() == b.back() && a == b));
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
constexpr bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

constexpr bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view each) { return same_bytes(each, word); });
}

constexpr bool is_all_ascii(std::string_view text) {
  unsigned bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

/// Without the spaces at either end, no-break spaces among them.
std::string_view trim(std::string_view text);
bool is_utf8(std::string_view bytes);
/// With each accent joined to its letter (Unicode's NFC), since keyboards and file systems differ over that.
std::string composed(std::string_view text);
/// In lower case, without accents, and with plain apostrophes and dashes.
std::string as_easily_typed(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
std::string capitalised(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> items, std::string_view separator);
/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items, std::string_view last_word = "and");
/// With a full stop, unless it ends as a sentence already or is empty.
std::string as_sentence(std::string_view text);
/// Appends more, with the separator between them where both are there.
void extend(std::string& text, std::string_view separator, std::string_view more);
inline void add_sentence(std::string& text, std::string_view sentence) {
  extend(text, " ", sentence);
}
/// "1 row", "2 rows".
std::string counted(std::int64_t count, std::string_view one, std::string_view many = {});
/// "1,000,000".
std::string with_commas(std::uint64_t number);
/// At most `bytes` of the text, with an ellipsis if it was cut.
std::string shortened(std::string_view text, std::size_t bytes = 60);

/// Columns taken in a terminal.
std::size_t display_width(std::string_view text);
std::string padded(std::string_view text, std::size_t width);

void append_any_number(std::string& out, std::int64_t number);

inline void append_number(std::string& out, std::int64_t number) {
  // Most are a die or two, and a batch prints millions.
  if (number < 0 || number > 99) return append_any_number(out, number);
  const auto small = static_cast<unsigned>(number);
  if (small > 9) out += static_cast<char>('0' + (small / 10));
  out += static_cast<char>('0' + (small % 10));
}

/// A decimal whole number with an optional sign; "010" is ten.
std::optional<std::int64_t> parse_number(std::string_view text);

/// "a b" for "a%20b". The text is left as it is if the result would not be UTF-8.
std::string percent_decoded(std::string_view text);
/// True of "1st" and "95th".
bool is_ordinal(std::string_view word);

}  // namespace murphy
