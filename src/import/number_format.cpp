#include "number_format.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "workbook.hpp"

namespace murphy {
namespace {

using FormatToken = NumberFormat::Token;
using Section = NumberFormat::Section;

constexpr double last_day = 2'958'465;
constexpr std::string_view digit_signs = "0#?";

bool has_sign(const Section& section, std::string_view signs) {
  return section.signs.find_first_of(signs) != std::string::npos;
}

bool shows_nothing(const Section& section) {
  return std::ranges::all_of(section.tokens,
                             [](const FormatToken& token) { return token.sign == 0 && trim(token.words).empty(); });
}

/// Takes one from the start of the code. A run of letters, such as "hh", has its length in its words.
FormatToken take_token(std::string_view& code, Section& section) {
  const auto take = [&](std::size_t length) {
    return std::string(std::exchange(code, code.substr(std::min(length, code.size()))).substr(0, length));
  };
  const auto take_character = [&] {
    std::size_t length = 1;
    while (length < code.size() && !starts_character(code[length])) ++length;
    return take(length);
  };
  const std::string start = lower(code.substr(0, 7));
  const char sign = start[0];
  if (start == "general") return {'G', take(7)};
  if (start.starts_with("am/pm")) return {'A', take(5)};
  if (is_one_of(sign, "ymdhs")) return {sign, take(code.find_first_not_of(code[0]))};
  if (is_one_of(sign, "0#?.,%/@") || start.starts_with("e+") || start.starts_with("e-")) return {sign, take(1)};
  if (!is_one_of(sign, "\"[\\_*")) return {0, take_character()};
  take(1);
  if (is_one_of(sign, "\\_*")) return {0, std::string(sign == '\\' ? take_character() : take_character().substr(0, 0))};
  const std::string inside = take(code.find(sign == '[' ? ']' : '"'));
  take(1);
  if (sign == '"') return {0, inside};
  if (is_among(lower(inside), {"h", "hh"})) return {'H', inside};
  if (!inside.empty() && is_one_of(inside[0], "<>=")) section.condition = inside;
  return {0, inside.starts_with('$') ? inside.substr(1, inside.find('-') - 1) : ""};
}

bool meets(double number, std::string_view condition) {
  const std::string_view signs = condition.substr(0, condition.find_first_not_of("<>="));
  const double bound = std::strtod(std::string(condition.substr(signs.size())).c_str(), nullptr);
  return contains(signs, number < bound ? "<" : (number > bound ? ">" : "="));
}

std::chrono::year_month_day day_of(double number, bool counts_from_1904) {
  using namespace std::chrono;
  return {sys_days(counts_from_1904 ? 1904y / January / 1 : 1899y / December / 30) + days(static_cast<int>(number))};
}

/// Empty if it has the name of a day, or parts of a second.
std::string as_moment(const Section& section, double number, bool counts_from_1904) {
  constexpr std::array<std::string_view, 12> months = {"January",   "February", "March",    "April",
                                                       "May",       "June",     "July",     "August",
                                                       "September", "October",  "November", "December"};
  const std::int64_t seconds = std::llround(number * 86'400);
  const auto day = day_of(number, counts_from_1904);
  const auto month = static_cast<unsigned>(day.month());
  std::string out;
  std::size_t place = 0;
  for (const auto& [sign, words] : section.tokens) {
    const auto put = [&, width = std::min<std::size_t>(words.size(), 2)](std::int64_t value) {
      out += phrase("{:0{}}", value, width);
    };
    if (sign == '0' || (sign == 'd' && words.size() > 2)) return "";
    // "m" is minutes after hours, or before seconds.
    const std::string_view before = std::string_view(section.signs).substr(0, place);
    const bool is_minutes =
        before.ends_with('h') || before.ends_with('H') || section.signs.substr(place).starts_with("ms");
    const std::int64_t hour = seconds / 3'600 % 24;
    switch (sign) {
      case 'y': put(static_cast<int>(day.year()) % (words.size() > 2 ? 10'000 : 100)); break;
      case 'd': put(static_cast<unsigned>(day.day())); break;
      case 'H': put(seconds / 3'600); break;
      case 'h': put(has_sign(section, "A") ? ((hour + 11) % 12) + 1 : hour); break;
      case 's': put(seconds % 60); break;
      case 'A': out += hour < 12 ? "AM" : "PM"; break;
      case 'm':
        if (words.size() > 2) out += months.at(month - 1).substr(0, words.size() == 3 ? 3 : std::string_view::npos);
        if (words.size() <= 2) put(is_minutes ? seconds / 60 % 60 : month);
        break;
      default: out += words;
    }
    place += sign != 0 ? 1 : 0;
  }
  return out;
}

/// "1 1/2" for "# ?/?", with the words on each side of it.
std::string as_fraction(const Section& section, double number) {
  const std::vector<FormatToken>& tokens = section.tokens;
  const auto is_digit_sign = [](const FormatToken& token) {
    return token.sign != 0 && is_one_of(token.sign, digit_signs);
  };
  const auto slash = std::ranges::find(tokens, '/', &FormatToken::sign);
  const auto first = std::find_if(tokens.begin(), slash, is_digit_sign);
  std::string bottom;
  auto end = slash + 1;
  for (; end != tokens.end() && (is_digit_sign(*end) || parse_number(end->words)); ++end) bottom += end->words;
  const bool has_whole = !std::all_of(first, slash, is_digit_sign);
  const double whole = has_whole ? std::floor(number) : 0;
  const auto miss = [&](std::int64_t parts) {
    return std::abs(std::remainder(number - whole, 1.0 / static_cast<double>(parts)));
  };
  std::int64_t parts = std::max<std::int64_t>(parse_number(bottom).value_or(0), 1);
  for (std::int64_t other = 2, most = parts > 1 ? 0 : (bottom.size() > 1 ? 99 : 9); other <= most; ++other)
    parts = miss(other) < miss(parts) - 1e-12 ? other : parts;
  const std::int64_t top = std::llround((number - whole) * static_cast<double>(parts));
  std::string out;
  for (auto token = tokens.begin(); token != first; ++token) out += token->words;
  if (has_whole && (top == 0 || top == parts)) {
    out += number_text(std::round(number));
  } else {
    out += phrase("{}{}/{}", whole > 0 ? number_text(whole) + " " : "", top, parts);
  }
  for (; end != tokens.end(); ++end) out += end->words;
  return out;
}

std::string as_decimal(const Section& section, double number) {
  const std::string_view signs = section.signs;
  const std::size_t point = std::min(signs.find('.'), signs.size());
  const auto count_digits = [](std::string_view part) {
    return static_cast<std::size_t>(std::ranges::count_if(part, [](char c) { return is_one_of(c, digit_signs); }));
  };
  const std::size_t places = std::min<std::size_t>(count_digits(signs.substr(point)), 30);
  const std::size_t last_digit = signs.find_last_of(digit_signs);
  // A comma after the digits divides by a thousand, and one among them parts the thousands.
  number *= std::pow(100, std::ranges::count(signs, '%')) /
            std::pow(1'000, std::ranges::count(signs.substr(last_digit + 1), ','));
  // A spreadsheet takes 2.675 for a half, and rounds it up, though the nearest double is a little less.
  const std::string digits = phrase("{:.{}f}", number * (1 + 1e-15), places);
  std::string whole = digits.substr(0, digits.find('.'));
  const std::string_view whole_signs = signs.substr(0, point);
  const std::size_t least = count_digits(whole_signs.substr(std::min(whole_signs.find('0'), point)));
  if (whole == "0") whole.clear();
  whole.insert(0, least - std::min(least, whole.size()), '0');
  for (std::size_t at = whole.size(); at > 3 && signs.find(',') < last_digit;) whole.insert(at -= 3, ",");
  std::string_view decimals = std::string_view(digits).substr(digits.size() - places);
  std::size_t slots = count_digits(whole_signs);
  std::string out;
  for (const auto& [sign, words] : section.tokens) {
    if (sign == 0 || !is_one_of(sign, digit_signs)) {
      if (sign == '.') out += std::exchange(whole, {});
      out += sign == 'G' || sign == '@' ? number_text(number) : (sign == ',' ? "" : words);
    } else if (slots > 0) {
      const std::size_t length = whole.size() - std::min(whole.size(), --slots);
      out += whole.substr(0, length);
      whole.erase(0, length);
    } else if (!decimals.empty()) {
      if (sign == '0' || decimals.find_first_not_of('0') != std::string_view::npos) out += decimals[0];
      decimals.remove_prefix(1);
    }
  }
  return out;
}

}  // namespace

std::string_view built_in_format(int id) {
  constexpr auto codes = std::to_array<std::pair<int, std::string_view>>({{1, "0"},
                                                                          {2, "0.00"},
                                                                          {3, "#,##0"},
                                                                          {4, "#,##0.00"},
                                                                          {9, "0%"},
                                                                          {10, "0.00%"},
                                                                          {12, "# ?/?"},
                                                                          {13, "# ?\?/?\?"},
                                                                          {15, "d-mmm-yy"},
                                                                          {16, "d-mmm"},
                                                                          {17, "mmm-yy"},
                                                                          {18, "h:mm AM/PM"},
                                                                          {19, "h:mm:ss AM/PM"},
                                                                          {20, "h:mm"},
                                                                          {21, "h:mm:ss"},
                                                                          {37, "#,##0;(#,##0)"},
                                                                          {38, "#,##0;(#,##0)"},
                                                                          {39, "#,##0.00;(#,##0.00)"},
                                                                          {40, "#,##0.00;(#,##0.00)"},
                                                                          {45, "mm:ss"},
                                                                          {46, "[h]:mm:ss"},
                                                                          {47, "mm:ss.0"}});
  // These depend on the reader's country.
  if (id == 14 || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58)) return "yyyy-mm-dd";
  const auto found = std::ranges::find(codes, id, &std::pair<int, std::string_view>::first);
  return found != codes.end() ? found->second : "";
}

NumberFormat::NumberFormat(std::string_view code) : sections_(1) {
  constexpr std::size_t longest = 255;  // as in Excel
  for (code = code.empty() ? "General" : code.substr(0, longest); !code.empty();) {
    if (code[0] == ';') {
      code.remove_prefix(1);
      sections_.emplace_back();
      continue;
    }
    Section& section = sections_.back();
    section.tokens.push_back(take_token(code, section));
    if (section.tokens.back().sign != 0) section.signs += section.tokens.back().sign;
  }
}

const Section& NumberFormat::section_for(double number) const {
  if (sections_[0].condition.empty()) {
    const std::size_t usual = number > 0 ? 0 : (number < 0 ? 1 : 2);
    return sections_[usual < sections_.size() ? usual : 0];
  }
  return *std::find_if(sections_.begin(), sections_.end() - 1,
                       [&](const Section& each) { return each.condition.empty() || meets(number, each.condition); });
}

std::string NumberFormat::exact(double number, bool counts_from_1904) const {
  const Section& section = sections_.front();
  if (!has_sign(section, "ymdhHs") || !(number >= 0 && number <= last_day))
    return has_sign(section, "%") ? percent_text(number) : number_text(number);
  if (has_sign(section, "hHs") && !has_sign(section, "dy")) return ratio_text(std::llround(number * 86'400));
  const auto day = day_of(number, counts_from_1904);
  return phrase("{}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                static_cast<unsigned>(day.day()));
}

std::string NumberFormat::shown(double number, bool counts_from_1904) const {
  constexpr double largest = 1e12;
  const Section& section = section_for(number);
  if (section.tokens.size() == 1 && has_sign(section, "G@")) return "";
  if (!(std::abs(number) < largest) || has_sign(section, "e") || shows_nothing(section)) return "";
  if (has_sign(section, "ymdhHs"))
    return number >= 0 && number <= last_day ? as_moment(section, number, counts_from_1904) : "";
  const bool is_fraction = has_sign(section, "/") && section.signs.find_first_of(digit_signs) < section.signs.find('/');
  const bool has_own_minus = sections_[0].condition.empty() && sections_.size() > 1;
  return (number < 0 && !has_own_minus ? "-" : "") +
         (is_fraction ? as_fraction : as_decimal)(section, std::abs(number));
}

bool NumberFormat::hides(double number) const {
  return shows_nothing(section_for(number));
}

bool NumberFormat::hides_text() const {
  return sections_.size() > 3 ? !has_sign(sections_[3], "@G") : std::ranges::all_of(sections_, shows_nothing);
}

}  // namespace murphy
