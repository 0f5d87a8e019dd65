#pragma once

#include <initializer_list>
#include <string>

#include "murphy/chance/generator.hpp"

namespace murphy::test {

/// So many, unless MURPHY_TEST_CASES asks for a longer search. The sanitizers, which are thirty times as slow, get an
/// eighth, so a check of what the cases have covered between them is for the other builds.
std::uint64_t cases_to_try(std::uint64_t usual);

/// Seeded choices for property tests.
class Random {
 public:
  explicit Random(std::uint64_t seed) : generator_(seed) {}

  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + generator_.below(static_cast<std::uint32_t>(high - low + 1));
  }
  bool one_in(std::int64_t chances) { return between(1, chances) == 1; }

  template <class Items>
  const auto& among(const Items& items) {
    return *(items.begin() + between(0, std::ssize(items) - 1));
  }
  std::string word(std::initializer_list<const char*> words) { return among(words); }

  /// Dice notation that is small enough to enumerate. Now and then it is a mistake, such as a division by zero.
  std::string dice(int depth);

 private:
  std::string term();

  Generator generator_;
};

}  // namespace murphy::test
