#pragma once

#include <cstdint>
#include <string_view>

namespace murphy {

enum class Op : std::uint8_t {
  add,
  subtract,
  multiply,
  divide_down,
  divide_up,
  divide_nearest,
  least,
  greatest,
  negate,
  absolute,
  // The rest give yes or no.
  less,
  at_most,
  equal,
  unequal,
  at_least,
  more,
  both,
  either,
  opposite,
};

constexpr bool gives_flag(Op op) {
  return op >= Op::less;
}

constexpr bool is_division(Op op) {
  return op >= Op::divide_down && op <= Op::divide_nearest;
}

/// How a comparison is written.
std::string_view sign_of(Op comparison);

/// Whole-number arithmetic for rolling and for odds alike. A comparison gives 1 or 0; an operation with one operand
/// ignores `b`. Overflow and division by zero throw an UnplacedError.
std::int64_t calculate(Op op, std::int64_t a, std::int64_t b = 0);

}  // namespace murphy
