#pragma once

#include <map>

#include "murphy/pack/pack.hpp"

namespace murphy {

/// Steps and words that share their local names: an action, a routine, a row, or one part of an effect.
struct Body {
  /// Every step in it, with those inside others and in tables that are written in place.
  std::vector<const Step*> steps;
  /// Every expression in it, with where in the pack to point.
  std::vector<std::pair<const Expr*, std::size_t>> expressions;
  std::span<const Argument> arguments;
  const Routine* routine = nullptr;       ///< if it is one
  const EffectRule* each_turn = nullptr;  ///< if these are the steps that it runs on every turn
  Words given_in;                         ///< other names that have a value from the start
  Words given_out;                        ///< names that are read once it is over
};

std::vector<Body> bodies_of(const Pack& pack);

/// Where a step writes, if it does.
const Path* target_of(const Step& step);

}  // namespace murphy
