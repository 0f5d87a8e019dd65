#pragma once

#include "murphy/base/error.hpp"

namespace murphy {

/// Counts the work of one run, and throws an UnplacedError when it passes a limit.
class Meter {
 public:
  /// `uses` is what `Chance::uses` says at the start of the run.
  void restart(std::int64_t uses) {
    steps_ = 0;
    bytes_ = 0;
    uses_before_ = uses;
  }

  /// The bytes are those of texts and lists that the run has built.
  void spend(std::int64_t steps, std::size_t bytes = 0) {
    keep_within(limits::run_steps, steps_ += steps);
    keep_within(limits::run_text, bytes_ += bytes);
  }

  [[nodiscard]] std::int64_t steps() const { return steps_; }

  void check_dice(std::int64_t uses) const { keep_within(limits::run_dice, uses - uses_before_); }

 private:
  std::int64_t steps_ = 0;
  std::size_t bytes_ = 0;
  std::int64_t uses_before_ = 0;
};

}  // namespace murphy
