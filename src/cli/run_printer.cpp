#include "murphy/cli/run_printer.hpp"

namespace murphy {
namespace {

View with_spelling(View view, std::function<std::string(const Offer&)> spell, std::string_view subject) {
  if (view.format == Format::html) view.title = subject;
  view.spell = std::move(spell);
  return view;
}

}  // namespace

Options run_options() {
  return options_named({"seed", "dice", "card", "count", "without", "players", "as", "format", "color", "packs"});
}

RunPrinter::RunPrinter(Invocation& call, const Parsed& parsed, std::string_view title, bool streams,
                       std::function<std::string(const Offer&)> spell, std::string_view subject)
    : view_(with_spelling(view_from(parsed, call), std::move(spell), subject)),
      seed_(seed_from(parsed)),
      count_dice_(dice_for_count(parsed)),
      count_(count_dice_ ? 1 : number_in(parsed.options, "count", {1, limits::count}).value_or(1)),
      typed_(typed_from(parsed)),
      prompter_(call, view_),
      printer_(view_, title, {1, seed_shown(view_, seed_, !call.has_person()), std::nullopt}, murphy::print,
               streams || count_dice_ || count_ > 1) {}

Luck RunPrinter::luck() {
  return {seed_, typed_,
          [this](const Question& question, std::span<const Event> so_far) { return prompter_.ask(question, so_far); },
          view_.viewer};
}

Detail RunPrinter::detail() const {
  // The plain format shows no dice, but a prompt or a complaint names them.
  return typed_.any() || view_.format != Format::plain ? Detail::words_and_dice : Detail::words;
}

void RunPrinter::roll_count(Batch& batch) {
  if (const auto dice = std::exchange(count_dice_, std::nullopt)) count_ = batch.roll_count(*dice);
}

void RunPrinter::print(Batch& batch, bool headed) {
  roll_count(batch);
  if (detail() == Detail::words && batch.gives_totals()) {
    print_totals(batch);
    return;
  }
  const bool has_lines = view_.format == Format::json || view_.format == Format::csv;
  if (has_lines && !typed_.any() && batch.throws() > 0 && std::cmp_greater(count_, batch.throws())) {
    print_recurring(batch);
    return;
  }
  const bool heads_runs = headed && count_ > 1 && view_.is_for_people() && view_.format != Format::html;
  print(batch, [&] {
    const auto events = batch.run();
    if (heads_runs) printer_.heading(phrase("Run {}", run_));
    pass_on(events);
  });
}

void RunPrinter::print(Batch& batch, const std::function<void()>& make_run) try {
  roll_count(batch);
  for (run_ = 1; run_ <= count_; ++run_) {
    printer_.set_run(run_);
    make_run();
  }
  batch.finish();
  printer_.finish();
} catch (const Error&) {
  flush();
  throw;
}

void RunPrinter::print_totals(Batch& batch) {
  std::array<std::int64_t, 256> totals{};
  for (std::int64_t left = count_; left > 0; left -= std::ssize(totals)) {
    std::span<std::int64_t> made =
        std::span(totals).first(static_cast<std::size_t>(std::min(left, std::ssize(totals))));
    const auto write = [&] {
      for (const std::int64_t total : made) printer_.write_total(total);
    };
    try {
      batch.run_totals(made);
    } catch (const Error&) {
      write();
      printer_.flush();
      throw;
    }
    write();
    printer_.flush_if_full();
  }
  printer_.finish();
}

/// A long batch of a few dice has the same throws again and again, so the line for each is made only once.
void RunPrinter::print_recurring(Batch& batch) {
  std::vector<Printer::Line> lines(batch.throws());
  print(batch, [&] {
    if (Printer::Line& line = lines[batch.next_throw()]; line.after.empty()) {
      line = printer_.write_and_keep(batch.run().front());
    } else {
      std::int64_t total = 0;
      std::span<std::int64_t> one(&total, 1);
      batch.run_totals(one);
      printer_.write(line);
    }
    under_way_ = true;
    printer_.flush_if_full();
  });
}

void RunPrinter::pass_on(std::span<const Event> events) {
  printer_.write(prompter_.untold(events));
  // A typed die that is left over fails the command, so until that is known nothing may be printed.
  under_way_ = !typed_.any();
  if (under_way_) printer_.flush_if_full();
}

void RunPrinter::flush() {
  if (under_way_) printer_.flush();
}

}  // namespace murphy
