#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "murphy/cli/printer.hpp"

namespace murphy {

/// The options of every roll and one-off action.
Options run_options();

/// The runs of one command that saves nothing, streamed to stdout from one generator.
class Batch {
 public:
  Batch(const Parsed& parsed, std::string_view title, bool streams = false);

  [[nodiscard]] Chance& chance() { return chance_; }
  [[nodiscard]] Events& events() { return events_; }
  /// The plain format shows no dice, so none need be recorded.
  [[nodiscard]] bool needs_rolls() const { return typed_.any() || view_.format != Format::plain; }

  /// Calls `play` once for each run. With `headed`, the runs of a batch are set apart in formats that people read.
  void run(const std::function<void()>& play, bool headed);

  /// Prints the events so far, in the middle of a long run.
  void pass_on();
  void flush();

 private:
  View view_;
  std::int64_t seed_;
  std::int64_t count_;
  Events events_;
  Typed typed_;
  TypedChance chance_;
  Printer printer_;
  bool under_way_ = false;
};

}  // namespace murphy
