#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "murphy/odds/odds.hpp"
#include "murphy/render/style.hpp"

namespace murphy {

/// `seed` is that of an estimate.
std::string odds_text(const Odds& odds, std::string_view title, std::optional<std::int64_t> seed, Format format,
                      const Style& style);

}  // namespace murphy
