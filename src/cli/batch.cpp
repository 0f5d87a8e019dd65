#include "murphy/cli/batch.hpp"

namespace murphy {

Options run_options() {
  return options_named({"seed", "dice", "card", "count", "without", "players", "format", "color", "packs"});
}

Batch::Batch(const Parsed& parsed, std::string_view title, bool streams)
    : view_(view_from(parsed)),
      seed_(seed_from(parsed)),
      count_(parsed.number("count", {1, limits::count}).value_or(1)),
      typed_(typed_from(parsed, view_, events_)),
      chance_(Generator(static_cast<std::uint64_t>(seed_)), typed_),
      printer_(view_, title, {1, seed_, std::nullopt}, streams || count_ > 1) {}

void Batch::run(const std::function<void()>& play, bool headed) try {
  const bool heads_runs = headed && count_ > 1 && (view_.format == Format::text || view_.format == Format::markdown);
  for (std::int64_t run = 1; run <= count_; ++run) {
    printer_.set_run(run);
    play();
    if (heads_runs) printer_.heading(phrase("Run {}", run));
    pass_on();
  }
  chance_.finish();
  printer_.finish();
} catch (const Error&) {
  flush();
  throw;
}

void Batch::pass_on() {
  printer_.write(events_.all());
  events_.clear();
  // A typed die that is left over fails the command, so until that is known nothing may be printed.
  under_way_ = !typed_.any();
  if (under_way_) printer_.flush_if_full();
}

void Batch::flush() {
  if (under_way_) printer_.flush();
}

}  // namespace murphy
