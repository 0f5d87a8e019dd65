#pragma once

#include "murphy/expr/expr.hpp"

namespace murphy {

struct Doubt {
  std::string message;
  /// The result is one that nobody can have meant. If not, the dice are only odd, as a script's may be.
  bool misleads = true;
};

/// Dice that are sound but probably do not mean what their writer did, each with the likelier spelling. `text` is what
/// the expression was read from, if that is at hand.
std::vector<Doubt> doubts_about(const Expr& expr, std::string_view text = {});

}  // namespace murphy
