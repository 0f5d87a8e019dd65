#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "murphy/chance/typed.hpp"
#include "murphy/cli/options.hpp"
#include "murphy/engine/players_view.hpp"
#include "murphy/render/events.hpp"

namespace murphy {

/// How a user wants results shown.
struct View {
  Format format = Format::text;
  Style style;
  bool players = false;
};

View view_from(const Parsed& parsed, bool allow_html = false);

/// --seed, or else one from the system.
std::int64_t seed_from(const Parsed& parsed);

/// --dice and --card, and the prompts that go with them. A prompt first shows the events so far.
Typed typed_from(const Parsed& parsed, const View& view, Events& so_far);

/// Takes events to stdout. Every event of every command passes through here, and so through the players' view.
class Printer {
 public:
  /// `title` is an echo of the command, which the players do not see.
  Printer(const View& view, std::string_view title, Stamp stamp, bool batch = false);

  void set_run(std::int64_t run) { stamp_.run = run; }
  void set_turn(std::int64_t turn) { stamp_.turn = turn; }

  void write(std::span<Event> events) {
    for (Event& event : events) {
      if (!players_ || show_to_players(event)) writer_->write(event, stamp_);
    }
  }
  /// What the plain format makes of a roll of dice, in either view.
  void write_total(std::int64_t total) {
    append_number(buffer_, total);
    buffer_ += '\n';
  }
  void heading(std::string_view text) { writer_->heading(text); }
  void echo(std::string_view command);

  /// Nothing is printed but by these three, so a command that fails prints nothing.
  void flush_if_full() {
    constexpr std::size_t full = 60'000;
    if (buffer_.size() >= full) flush();
  }
  void flush();
  void finish();

 private:
  bool players_;
  Stamp stamp_;
  std::string buffer_;
  std::unique_ptr<EventWriter> writer_;
};

}  // namespace murphy
