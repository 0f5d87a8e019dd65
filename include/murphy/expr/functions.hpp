#pragma once

#include <array>

#include "murphy/expr/evaluate.hpp"

namespace murphy {

/// What a function takes or gives.
enum class Shape : std::uint8_t {
  anything,
  flag,
  number,
  text,
  list,
  set,  ///< a list whose order makes no difference
  record,
  deck,
  an_argument,  ///< one of its own, as it is
  an_item,      ///< of one of its lists
};

/// A function of a pack's expressions. It works out its own arguments, so `when` rolls only the dice that it needs.
struct Function {
  /// What it looks at besides its arguments. The odds rely on this to know what they may skip.
  enum class Reads : std::uint8_t { nothing, piles, card_names, effects, working, units };

  std::string_view name;
  std::string_view usage;
  std::size_t fewest;
  std::size_t most;
  Value (*run)(Evaluator& evaluator, std::span<const Expr> arguments);
  std::array<Shape, 2> takes;  ///< as its first two arguments
  Shape gives;
  Reads reads = Reads::nothing;
};

const Function* find_function(std::string_view name);
Words function_names();

/// A call, for code that builds an expression itself.
Expr call_of(std::string_view function, Expr argument);
/// True if this is a call of that function.
bool calls(const Expr& expr, std::string_view function);
/// True if any part of it does.
bool throws_dice(const Expr& expr);

/// The hidden name under which a "sum" step leaves its arithmetic for `working(name)`.
std::string working_of(std::string_view name);

}  // namespace murphy
