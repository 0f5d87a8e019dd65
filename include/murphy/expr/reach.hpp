#pragma once

#include <optional>

#include "murphy/base/ranges.hpp"
#include "murphy/expr/expr.hpp"

namespace murphy {

/// The totals that dice notation can give, merged. Exploding dice are followed through many explosions, and the last
/// range is then open. Nothing if the totals are too scattered to list quickly, or cannot be known without rolling.
std::optional<Ranges> reach(const Expr& expr);

}  // namespace murphy
