#include "murphy/base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>

namespace murphy {
namespace {

constexpr utf8proc_int32_t no_character = -1;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Calls visit(character, bytes) for each character. A byte that is not UTF-8 comes alone, as `no_character`.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t character = no_character;
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &character);
    const std::size_t taken = length > 0 ? static_cast<std::size_t>(length) : 1;
    visit(character, text.substr(0, taken));
    text.remove_prefix(taken);
  }
}

template <char (*Ascii)(char)>
std::string recased(std::string_view text, utf8proc_int32_t (*wide)(utf8proc_int32_t)) {
  std::string out;
  if (is_all_ascii(text)) {
    out = text;
    for (char& c : out) c = Ascii(c);
    return out;
  }
  for_each_character(text, [&](utf8proc_int32_t character, std::string_view bytes) {
    std::array<utf8proc_uint8_t, 4> encoded{};
    if (character == no_character) {
      out += bytes;
    } else {
      out.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(wide(character), encoded.data()));
    }
  });
  return out;
}

}  // namespace

std::string phrase_from(fmt::string_view pattern, fmt::format_args args) {
  return fmt::vformat(pattern, args);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break = "\u00A0";
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break))) {
    text.remove_prefix(is_space(text.front()) ? 1 : no_break.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break))) {
    text.remove_suffix(is_space(text.back()) ? 1 : no_break.size());
  }
  return text;
}

std::string lower(std::string_view text) {
  return recased<ascii_lower>(text, utf8proc_tolower);
}

std::string upper(std::string_view text) {
  return recased<ascii_upper>(text, utf8proc_toupper);
}

bool is_utf8(std::string_view bytes) {
  if (is_all_ascii(bytes)) return true;
  bool valid = true;
  for_each_character(bytes,
                     [&](utf8proc_int32_t character, std::string_view) { valid = valid && character != no_character; });
  return valid;
}

namespace {

/// ASCII is left as it is.
std::string mapped(std::string_view text, int options) {
  if (is_all_ascii(text)) return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &result, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(result, std::free);
  return length < 0 ? std::string(text) : std::string(result, result + length);
}

}  // namespace

std::string composed(std::string_view text) {
  return mapped(text, UTF8PROC_COMPOSE);
}

std::string as_easily_typed(std::string_view text) {
  return mapped(lower(text), UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
}

std::string capitalised(std::string_view text) {
  std::size_t first = std::min<std::size_t>(1, text.size());
  while (first < text.size() && !starts_character(text[first])) ++first;
  return upper(text.substr(0, first)).append(text.substr(first));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    out.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return out.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> items, std::string_view separator) {
  std::string out;
  for (const auto& item : items) {
    if (&item != items.data()) out += separator;
    out += item;
  }
  return out;
}

std::string listed(std::span<const std::string> items, std::string_view last_word) {
  if (items.size() < 2) return join(items, "");
  return phrase("{} {} {}", join(items.first(items.size() - 1), ", "), last_word, items.back());
}

std::string as_sentence(std::string_view text) {
  return std::string(text).append(text.empty() || is_one_of(text.back(), ".!?") ? "" : ".");
}

void extend(std::string& text, std::string_view separator, std::string_view more) {
  if (!more.empty()) text.append(text.empty() ? "" : separator).append(more);
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return phrase("1 {}", one);
  return many.empty() ? phrase("{} {}s", count, one) : phrase("{} {}", count, many);
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && !starts_character(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "...";
}

std::size_t display_width(std::string_view text) {
  if (is_all_ascii(text)) return text.size();
  std::size_t width = 0;
  for_each_character(text, [&](utf8proc_int32_t character, std::string_view) {
    // A control character is printed as a space or as U+FFFD.
    const bool stands_in = character == no_character || utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
    width += stands_in ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character));
  });
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

void append_any_number(std::string& out, std::int64_t number) {
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

std::optional<std::int64_t> parse_number(std::string_view text) {
  if (text.size() > 1 && text.front() == '+' && is_digit(text[1])) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string percent_decoded(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_coded =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    out += is_coded ? static_cast<char>(byte) : text[at];
    at += is_coded ? 2 : 0;
  }
  return is_utf8(out) ? out : std::string(text);
}

bool is_ordinal(std::string_view word) {
  return word.size() > 2 && is_digit(word[0]) && is_among(word.substr(word.size() - 2), {"st", "nd", "rd", "th"});
}

}  // namespace murphy
