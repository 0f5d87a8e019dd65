#include "prices.hpp"

#include "murphy/base/text.hpp"

namespace murphy {
namespace {

/// Where the number that starts here ends. Its thousands may be set apart, and its fraction is let go.
std::size_t past_points(std::string_view line, std::size_t at, std::int64_t& points) {
  constexpr std::int64_t most = 1'000'000'000;
  const auto digits_at = [&](std::size_t from) {
    return std::min(line.find_first_not_of("0123456789", from), line.size()) - from;
  };
  const bool is_in_brackets = at > 0 && is_one_of(line[at - 1], "([");
  for (points = 0;;) {
    for (; at < line.size() && is_digit(line[at]); ++at) points = std::min((points * 10) + (line[at] - '0'), most);
    const std::size_t before = at;
    for (const std::string_view mark : {",", ".", "\u00A0", "\u202F", is_in_brackets ? " " : ","}) {
      if (at == before && line.substr(at).starts_with(mark) && digits_at(at + mark.size()) == 3) at += mark.size();
    }
    if (at == before) return line.substr(at).starts_with('.') ? at + 1 + digits_at(at + 1) : at;
  }
}

std::string_view without_divider(std::string_view name) {
  name = trim(name);
  for (const std::string_view divider : {"-", "–", "—", ":", ",", "|"}) {
    if (name.ends_with(divider)) return trim(name.substr(0, name.size() - divider.size()));
  }
  return name;
}

/// "Rifle Squad (Armies of Germany page 23) Regular 123".
std::optional<Priced> priced_after_page(std::string_view line) {
  const std::size_t close = line.rfind(')');
  const std::size_t open = line.rfind('(', close);
  const std::size_t last = line.rfind(' ');
  if (close == std::string_view::npos || open == std::string_view::npos || last < close) return std::nullopt;
  const auto points = parse_number(line.substr(last + 1));
  if (!points || !contains(lower(line.substr(open, close - open)), " page")) return std::nullopt;
  return Priced{without_divider(line.substr(0, open)), *points};
}

}  // namespace

std::optional<Priced> priced(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!is_digit(line[at]) || (at > 0 && is_alphanumeric(line[at - 1]))) continue;
    Priced read;
    std::size_t end = past_points(line, at, read.points);
    read.is_limit = line.substr(end).starts_with('/');
    if (std::int64_t limit = 0; read.is_limit) end = past_points(line, end + 1, limit);
    std::string_view rest = trim(line.substr(end));
    const std::string_view word =
        rest.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(rest, is_letter) - rest.begin()));
    read.is_bare = rest == ")" && at > 0 && line[at - 1] == '(';
    if (!read.is_bare && !is_among(lower(word), {"pts", "pt", "points", "point", "punkte", "pkt", "puntos", "punti"})) {
      at = end - 1;
      continue;
    }
    rest.remove_prefix(word.size());
    read.is_extra = at > 0 && line[at - 1] == '+';
    const std::size_t bracket = line.find_last_of("([])", at);
    const bool is_in_brackets = bracket != std::string_view::npos && is_one_of(line[bracket], "([");
    if (const std::size_t close = rest.find_first_of(")]"); is_in_brackets && close != std::string_view::npos)
      rest.remove_prefix(close + 1);
    read.name = without_divider(line.substr(0, is_in_brackets ? bracket : at));
    read.rest = trim(rest);
    return read;
  }
  return priced_after_page(line);
}

}  // namespace murphy
