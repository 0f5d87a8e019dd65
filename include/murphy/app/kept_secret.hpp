#pragma once

#include <string>

#include "murphy/pack/pack.hpp"
#include "murphy/pack/unit.hpp"

namespace murphy {

/// One sentence that tells the referee what a table file and a file of units keep from the players. It is empty if
/// they keep nothing. A pack's own secrets are left out, since its author wrote them as such.
std::string kept_secret(std::span<const Pack* const> packs, std::span<const Unit> units = {});

}  // namespace murphy
