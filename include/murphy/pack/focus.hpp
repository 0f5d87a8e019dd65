#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_set>

#include "murphy/pack/pack.hpp"

namespace murphy {

/// The part of a pack that can affect the outcomes of one action. The odds run nothing else, so a die that only
/// fills in a sentence costs them nothing. Names are matched by spelling alone, which errs toward running a step.
struct Focus {
  // Things that a step can depend on and that have no name in a pack.
  static constexpr std::string_view workings = "(workings)";
  static constexpr std::string_view piles = "(piles)";
  static constexpr std::string_view card_names = "(card names)";
  static constexpr std::string_view effects = "(effects)";

  std::unordered_set<const Step*> steps;
  std::set<std::string, std::less<>> names;  ///< of values and of fields
};

Focus focus_on(const Pack& pack, const Action& action);

}  // namespace murphy
