#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace murphy {

/// xoshiro256** (Blackman and Vigna), seeded through SplitMix64 (Steele, Lea and Flood).
/// What a seed gives is a promise to users: nothing here may change.
class Generator {
 public:
  /// Each `stream` and `attempt` gives a sequence of its own. A saved game has a stream for each command.
  explicit Generator(std::uint64_t seed, std::uint64_t stream = 0, std::uint64_t attempt = 0) {
    std::uint64_t counter = scramble(scramble(attempt) ^ stream) ^ seed;
    for (auto& word : state_) word = scramble(counter += 0x9E3779B97F4A7C15);
  }

  std::uint64_t next() {
    const std::uint64_t result = std::rotl(state_[1] * 5, 7) * 9;
    const std::uint64_t shifted = state_[1] << 17U;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// From 0 to bound - 1 without bias, by Lemire's method on the high 32 bits.
  std::uint32_t below(std::uint32_t bound) {
    for (;;) {
      const std::uint64_t scaled = (next() >> 32U) * bound;
      const auto remainder = static_cast<std::uint32_t>(scaled);
      if (remainder >= bound || remainder >= (0U - bound) % bound) return static_cast<std::uint32_t>(scaled >> 32U);
    }
  }

 private:
  /// Leaves zero as zero, so stream 0 is the generator as published.
  static std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
  }

  std::array<std::uint64_t, 4> state_{};
};

}  // namespace murphy
