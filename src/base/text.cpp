#include "murphy/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <clocale>
#include <cwchar>
#include <cwctype>

namespace murphy {
namespace {

/// Calls visit(character) for each one in UTF-8 text, with the C library set to know Unicode.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(unicode);
  while (!text.empty()) {
    std::mbstate_t state{};
    wchar_t character = L'?';
    const std::size_t length = std::mbrtowc(&character, text.data(), text.size(), &state);
    const std::size_t taken = length == 0 || length > text.size() ? 1 : length;
    visit(character, text.substr(0, taken));
    text.remove_prefix(taken);
  }
  uselocale(before);
}

std::string recased(std::string_view text, char (*ascii)(char), std::wint_t (*wide)(std::wint_t)) {
  std::string out;
  if (std::ranges::all_of(text, is_ascii)) {
    out = text;
    std::ranges::transform(out, out.begin(), ascii);
    return out;
  }
  for_each_character(text, [&](wchar_t character, std::string_view bytes) {
    const auto changed = static_cast<wchar_t>(wide(static_cast<std::wint_t>(character)));
    if (changed == character) {
      out += bytes;
      return;
    }
    std::array<char, MB_LEN_MAX> buffer{};
    std::mbstate_t state{};
    out.append(buffer.data(), std::wcrtomb(buffer.data(), changed, &state));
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
  return recased(text, ascii_lower, towlower);
}

std::string upper(std::string_view text) {
  return recased(text, ascii_upper, towupper);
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

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return phrase("1 {}", one);
  return many.empty() ? phrase("{} {}s", count, one) : phrase("{} {}", count, many);
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && !starts_character(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "...";
}

std::size_t display_width(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return text.size();
  std::size_t width = 0;
  for_each_character(text, [&](wchar_t character, std::string_view) {
    const int columns = wcwidth(character);
    width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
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

}  // namespace murphy
