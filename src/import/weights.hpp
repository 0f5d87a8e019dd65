#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace murphy {

/// A fraction in its lowest terms.
struct Weight {
  /// How it was written: "3", "25%" or "1/4".
  enum class Form : std::uint8_t { plain, percent, fraction };

  std::int64_t top = 1;
  std::int64_t bottom = 1;
  Form form = Form::plain;

  [[nodiscard]] double value() const { return static_cast<double>(top) / static_cast<double>(bottom); }
  /// Its part of the whole, from 0 to 1. A plain weight has none.
  [[nodiscard]] double share() const { return form == Form::plain ? 0 : value() / (form == Form::percent ? 100 : 1); }
};

/// "3", "0.5", "0,5", "5E-01", "25%", "1/6" or "1 in 6".
std::optional<Weight> parse_weight(std::string_view cell);

/// Where any is a percentage, makes all of them so. False if a bare decimal among them could be either.
bool agree_on_percentages(std::span<Weight> weights);

/// Whole numbers in the same proportion. Whole weights stay as they are, since typed dice count on their total, and
/// long decimals are rounded to fit a table. Any other that is too large comes out just past the limit.
std::vector<std::int64_t> whole_weights(std::span<const Weight> weights);

}  // namespace murphy
