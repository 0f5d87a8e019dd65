#include "murphy/render/printer.hpp"

namespace murphy {

std::optional<std::int64_t> seed_shown(const View& view, std::int64_t seed, bool belongs) {
  return belongs || !view.is_for_people() ? std::optional(seed) : std::nullopt;
}

Printer::Printer(const View& view, std::string_view title, Stamp stamp, Sink sink, bool batch)
    : sink_(sink),
      viewer_(view.viewer),
      spell_(view.format == Format::text || view.format == Format::plain ? view.spell : nullptr),
      for_people_(view.is_for_people()),
      echoes_commands_(view.echoes_commands),
      stamp_(stamp) {
  if (!viewer_.is_referee()) {
    players_.emplace(view.format, view.style, buffer_, view.title, batch);
    return;
  }
  referee_ = make_event_writer(view.format, view.style, buffer_);
  referee_->begin(view.title.empty() ? title : view.title, stamp_, batch);
}

void Printer::write(std::span<const PublicEvent> events) {
  in_order(events, [&](const PublicEvent& event) { players_->write(event, stamp_.run, stamp_.turn); });
}

Event Printer::with_offers_spelt(Event event) const {
  std::string words;
  const std::string* why = nullptr;
  for (const Offer& offer : event.offers) {
    if (why != nullptr && *why == offer.why && !why->empty()) {
      words += " | ";
    } else {
      if (why != nullptr) words += for_people_ ? "\n" : "; ";
      words += offer.why.empty() ? "Next: " : offer.why + ": ";
    }
    why = &offer.why;
    note_literal(event.literals, spell_(offer));
    words += spell_(offer);
  }
  if (!for_people_ && !words.empty()) event.secret = as_sentence(event.secret);
  extend(event.secret, "\n", words);
  return event;
}

Printer::Line Printer::write_and_keep(const Event& event) {
  const std::size_t start = buffer_.size();
  write({&event, 1});
  const std::string run = std::to_string(stamp_.run);
  const std::size_t at = buffer_.find(run, start);  // the number is the first thing in either format
  return {buffer_.substr(start, at - start), buffer_.substr(at + run.size())};
}

void Printer::heading(std::string_view text) {
  players_ ? players_->heading(text) : referee_->heading(text);
}

void Printer::echo(std::string_view command) {
  if (referee_ && echoes_commands_) referee_->echo(command);
}

void Printer::flush() {
  if (sink_ == nullptr) return;
  sink_(buffer_);
  buffer_.clear();
}

void Printer::finish() {
  players_ ? players_->end() : referee_->end(stamp_);
  flush();
}

void LogPrinter::start_turn(std::int64_t turn) {
  end_turn();
  printer_->heading(turn == 0 ? "Before the first turn" : phrase("Turn {}", turn));
  is_quiet_ = is_report_;
}

void LogPrinter::end_turn() {
  if (std::exchange(is_quiet_, false)) printer_->write(std::array{Event::for_all("No events.")});
}

}  // namespace murphy
