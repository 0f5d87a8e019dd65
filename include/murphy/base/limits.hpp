#pragma once

#include <cstddef>
#include <cstdint>

/// Every limit that a user can meet. The error at each one names it.
namespace murphy::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr std::size_t file_bytes = 16 * mebibyte;
inline constexpr std::size_t nesting = 64;  ///< JSON, parentheses, and tables and calls within a run
inline constexpr std::size_t faults_listed = 1'000;

inline constexpr std::size_t expression_length = 4'000;
inline constexpr std::int64_t dice = 100'000;  ///< asked for by one expression
inline constexpr std::int64_t sides = 1'000'000;
inline constexpr std::int64_t extra_dice = 1'000'000;  ///< rerolls and explosions of one term

inline constexpr std::int64_t run_steps = 1'000'000;
inline constexpr std::int64_t run_dice = 4'000'000;
inline constexpr std::size_t run_text = 16 * mebibyte;

inline constexpr std::size_t value_nesting = 24;  ///< leaves room for a saved game's own JSON around a value
inline constexpr std::size_t list_items = 100'000;
inline constexpr std::size_t deck_cards = 10'000;
inline constexpr std::size_t effects = 2'000;

inline constexpr std::int64_t argument = 1'000'000'000;  ///< a typed number, where its pack sets no other bound
inline constexpr std::int64_t count = 1'000'000'000;
inline constexpr std::int64_t seed = (std::int64_t{1} << 53U) - 1;

}  // namespace murphy::limits
