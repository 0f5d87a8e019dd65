#pragma once

#include "murphy/app/batch.hpp"
#include "murphy/cli/prompter.hpp"

namespace murphy {

/// The options of every roll and one-off action.
Options run_options();

/// Streams the runs of a batch to stdout.
class RunPrinter {
 public:
  /// `streams` says that there may be many events even in one run. `subject` heads a page, for the players too.
  RunPrinter(Invocation& call, const Parsed& parsed, std::string_view title, bool streams = false,
             std::function<std::string(const Offer&)> spell = {}, std::string_view subject = "");

  /// These two are for making the batch.
  [[nodiscard]] Luck luck();
  [[nodiscard]] Detail detail() const;

  /// With `headed`, the runs are set apart in the formats that people read.
  void print(Batch& batch, bool headed);
  /// The same, where `make_run` passes on the events of each run itself.
  void print(Batch& batch, const std::function<void()>& make_run);
  void pass_on(std::span<const Event> events);
  void flush();

 private:
  void roll_count(Batch& batch);
  void print_totals(Batch& batch);
  void print_recurring(Batch& batch);

  View view_;
  std::int64_t seed_;
  std::optional<Formula> count_dice_;  // until they are rolled
  std::int64_t count_;
  Typed typed_;
  Prompter prompter_;
  Printer printer_;
  std::int64_t run_ = 0;
  bool under_way_ = false;
};

}  // namespace murphy
