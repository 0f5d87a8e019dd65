#pragma once

#include "murphy/pack/unit.hpp"

namespace murphy {

/// As a file of units, which reads back as the same units under those rules.
std::string roster_csv(std::span<const Unit> units, const UnitRules& rules);

}  // namespace murphy
