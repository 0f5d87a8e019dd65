#pragma once

#include "murphy/app/players_view.hpp"
#include "murphy/render/events.hpp"

#include <functional>
#include <utility>

namespace murphy {

/// How a user wants results shown.
struct View {
  Format format = Format::text;
  Style style;
  Viewer viewer = Viewer::referee();
  /// How the referee would carry out an offer. Without it, only JSON has them.
  std::function<std::string(const Offer&)> spell;
  std::string title;            ///< of a page or a report. The players see it too
  bool echoes_commands = true;  ///< in the referee's log

  [[nodiscard]] bool is_for_people() const { return murphy::is_for_people(format); }
};

/// People are told a saved game's seed only where it `belongs`: at its start, and in its log.
std::optional<std::int64_t> seed_shown(const View& view, std::int64_t seed, bool belongs);

/// Writes events as a user wants them. For the players it has only the players' writer, so nothing else can get
/// through.
class Printer {
 public:
  using Sink = void (*)(std::string_view);

  /// `title` is an echo of the command, which the players do not see. Without a sink, the text is there to be taken.
  Printer(const View& view, std::string_view title, Stamp stamp, Sink sink = nullptr, bool batch = false);

  void set_run(std::int64_t run) {
    stamp_.run = run;
    if (for_people_) players_ ? players_->start_run(run) : referee_->start_run(run);
  }
  void set_turn(std::int64_t turn) { stamp_.turn = turn; }
  void write(std::span<const Event> events) {
    if (players_) return write(heard_by(viewer_, events));
    in_order(events, [&](const Event& event) {
      event.offers.empty() || !spell_ ? referee_->write(event, stamp_)
                                      : referee_->write(with_offers_spelt(event), stamp_);
    });
  }
  /// Only for a viewer who is not the referee.
  void write(std::span<const PublicEvent> events);
  /// What the plain format makes of a roll of dice, in either view.
  void write_total(std::int64_t total) {
    append_number(buffer_, total);
    buffer_ += '\n';
  }
  /// A line of JSON or CSV, on either side of its run's number.
  struct Line {
    std::string before;
    std::string after;
  };
  /// Writes an event in one of those formats, and gives its line for a later run that has the same event.
  Line write_and_keep(const Event& event);
  void write(const Line& line) {
    append_number(buffer_ += line.before, stamp_.run);
    buffer_ += line.after;
  }
  void heading(std::string_view text);
  void echo(std::string_view command);

  /// Nothing is printed but by these three, so a command that fails prints nothing.
  void flush_if_full() {
    constexpr std::size_t full = 60'000;
    if (buffer_.size() >= full) flush();
  }
  void flush();
  void finish();
  /// What has been written, for a caller that sends it elsewhere.
  std::string take_text() { return std::exchange(buffer_, {}); }

 private:
  /// People get the news first, and then the asides.
  template <class Told, class Write>
  void in_order(std::span<const Told> events, Write write) const {
    for (const Told& event : events) {
      if (!for_people_ || event.role != Role::aside) write(event);
    }
    for (const Told& event : for_people_ ? events : std::span<const Told>()) {
      if (event.role == Role::aside) write(event);
    }
  }

  [[nodiscard]] Event with_offers_spelt(Event event) const;

  Sink sink_;
  Viewer viewer_;
  std::function<std::string(const Offer&)> spell_;
  bool for_people_;
  bool echoes_commands_;
  Stamp stamp_;
  std::string buffer_;
  std::unique_ptr<EventWriter> referee_;
  std::optional<PlayersWriter> players_;
};

/// Writes a log a piece at a time, with a heading for each turn and, for the referee, an echo of each command.
class LogPrinter {
 public:
  /// A report leaves out reminders, and an event that only repeats the heading of its turn.
  explicit LogPrinter(Printer& printer, bool is_report = false) : printer_(&printer), is_report_(is_report) {}

  /// For the referee's entries or the players'. An entry that stands `alone` has no heading and no echo.
  template <class Entries>
  void write(const Entries& entries, bool alone = false) {
    for (const auto& entry : entries) {
      if (entry.events.empty()) continue;
      if (!alone && std::exchange(turn_, entry.turn) != entry.turn) start_turn(entry.turn);
      if constexpr (requires { entry.command; }) {
        if (!alone && !entry.command.empty()) printer_->echo(entry.command);
      }
      printer_->set_turn(entry.turn);
      const auto& first = entry.events.front();
      const bool repeats_heading =
          is_report_ && first.title.empty() && first.text == phrase("Turn {}.", entry.turn) && says_no_more(first);
      decltype(entry.events) news;
      if (is_report_)
        std::copy_if(entry.events.begin() + (repeats_heading ? 1 : 0), entry.events.end(), std::back_inserter(news),
                     [](const auto& event) { return !is_reminder(event); });
      printer_->write(std::span(is_report_ ? std::as_const(news) : entry.events));
      printer_->flush_if_full();
      is_quiet_ = is_quiet_ && news.empty();
    }
  }
  /// In a report, it says so if the turn has brought nothing.
  void end_turn();

 private:
  void start_turn(std::int64_t turn);
  static bool is_reminder(const Event& event) {
    return event.role == Role::aside && (event.hidden ? event.secret : event.text).starts_with(reminder_lead);
  }
  static bool is_reminder(const PublicEvent& event) {
    return event.role == Role::aside && event.text.starts_with(reminder_lead);
  }
  static bool says_no_more(const Event& event) { return event.secret.empty(); }
  static bool says_no_more(const PublicEvent& /*event*/) { return true; }

  Printer* printer_;
  bool is_report_;
  bool is_quiet_ = false;  // so far, in this turn of a report
  std::optional<std::int64_t> turn_;
};

}  // namespace murphy
