#include "weights.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "murphy/base/limits.hpp"
#include "murphy/base/text.hpp"

namespace murphy {
namespace {

constexpr std::size_t decimal_places = 6;

using Form = Weight::Form;

Weight in_lowest_terms(std::int64_t top, std::int64_t bottom, Form form) {
  const std::int64_t shared = std::gcd(top, bottom);
  return {top / shared, bottom / shared, form};
}

std::optional<std::int64_t> plain_number(std::string_view digits, std::size_t longest) {
  return digits.size() <= longest && std::ranges::all_of(digits, is_digit) ? parse_number(digits) : std::nullopt;
}

/// Takes the "E-05" off the end of a number that a spreadsheet has written as 1.5E-05, and gives that power of ten.
std::optional<std::int64_t> take_exponent(std::string_view& number) {
  const std::size_t mark = number.find_last_of("eE");
  const std::string_view rest = mark == std::string_view::npos ? "" : number.substr(mark + 1);
  const auto power = rest.starts_with('+') || rest.starts_with('-') ? plain_number(rest.substr(1), 2) : std::nullopt;
  if (!power) return std::nullopt;
  number = number.substr(0, mark);
  return rest.starts_with('-') ? -*power : *power;
}

/// Multiplies a number, given as its digits on each side of the point, by a power of ten.
void move_point(std::string& whole, std::string& decimals, std::int64_t power) {
  const std::int64_t point = std::ssize(whole) + power;
  const auto length = static_cast<std::size_t>(std::max<std::int64_t>(point, 0));
  whole = std::string(static_cast<std::size_t>(std::max<std::int64_t>(-point, 0)), '0') + whole + decimals;
  decimals = whole.substr(std::min(length, whole.size()));
  whole.resize(length, '0');
}

}  // namespace

std::optional<Weight> parse_weight(std::string_view cell) {
  for (const std::string_view divider : {"/", " in "}) {
    const std::size_t at = cell.find(divider);
    if (at == std::string_view::npos) continue;
    const auto top = plain_number(trim(cell.substr(0, at)), decimal_places);
    const auto bottom = plain_number(trim(cell.substr(at + divider.size())), decimal_places);
    return top && bottom && *bottom > 0 && *top <= *bottom
               ? std::optional(in_lowest_terms(*top, *bottom, Form::fraction))
               : std::nullopt;
  }
  const bool is_percent = cell.ends_with('%');
  if (is_percent) cell = trim(cell.substr(0, cell.size() - 1));
  const auto exponent = take_exponent(cell);
  std::string whole(cell.substr(0, cell.find_first_of(".,")));
  std::string decimals(cell.substr(std::min(whole.size() + 1, cell.size())));
  const bool may_be_thousands = decimals.size() == 3 && cell[0] != '0' && !is_percent && !exponent;
  if (std::ranges::none_of(cell, is_digit) || may_be_thousands || !std::ranges::all_of(whole + decimals, is_digit))
    return std::nullopt;
  move_point(whole, decimals, exponent.value_or(0));
  // A spreadsheet writes a third to fifteen places, and a table's weights may add up to a million.
  if (decimals.size() > decimal_places) decimals.resize(is_percent ? decimal_places - 2 : decimal_places);
  decimals.resize(decimal_places, '0');
  const auto millionths = plain_number(whole + decimals, (2 * decimal_places) + 1);
  return millionths ? std::optional(in_lowest_terms(*millionths, 1'000'000, is_percent ? Form::percent : Form::plain))
                    : std::nullopt;
}

bool agree_on_percentages(std::span<Weight> weights) {
  if (std::ranges::count(weights, Form::percent, &Weight::form) == 0) return true;
  for (Weight& weight : weights) {
    if (weight.form == Form::plain && weight.top > 0 && weight.top < weight.bottom) return false;
    weight = in_lowest_terms(weight.top * (weight.form == Form::fraction ? 100 : 1), weight.bottom, Form::percent);
  }
  return true;
}

std::vector<std::int64_t> whole_weights(std::span<const Weight> weights) {
  constexpr std::int64_t too_large = limits::table_weight.most + 1;
  std::int64_t bottom = 1;
  double total = 0;
  for (const Weight& weight : weights) {
    bottom = std::min(std::lcm(bottom, weight.bottom), too_large);
    total += weight.value();
  }
  const auto room = static_cast<double>(limits::table_weight.most - std::ssize(weights));
  const bool is_rounded = bottom > 1 && 1'000'000 % bottom == 0 && total * static_cast<double>(bottom) >= too_large;
  std::vector<std::int64_t> wholes;
  for (const Weight& weight : weights) {
    if (is_rounded) {
      wholes.push_back(static_cast<std::int64_t>(std::ceil(weight.value() / total * room)));
    } else {
      wholes.push_back(bottom == too_large
                           ? too_large
                           : std::min(std::min(weight.top, too_large) * (bottom / weight.bottom), too_large));
    }
  }
  return wholes;
}

}  // namespace murphy
