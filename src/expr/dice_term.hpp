#pragma once

#include <functional>

#include "murphy/expr/expr.hpp"
#include "scanner.hpp"

namespace murphy {

/// Reads one term of dice from its "d" on. `operand` reads a part that is worked out while rolling, as in `d(1d4)`.
Expr parse_dice_term(Scanner& scanner, Expr count, const std::function<Expr()>& operand);

}  // namespace murphy
