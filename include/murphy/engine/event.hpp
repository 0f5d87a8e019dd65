#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <algorithm>
#include "murphy/chance/chance.hpp"
#include "murphy/chance/roll.hpp"
#include "murphy/engine/viewer.hpp"
#include "murphy/expr/value.hpp"

namespace murphy {

/// Adds what a user typed to the list, if it has characters that could be read as markup.
void note_literal(Words& literals, const std::string& typed);

/// What an event is to people, which decides how it is laid out.
enum class Role : std::uint8_t {
  news,
  aside,   ///< it is shown in short, after the news
  effect,  ///< one that is in force, in `status`
  echo,    ///< an earlier event has its words too, so people are shown only its dice
};

/// How the words of a reminder start.
inline constexpr std::string_view reminder_lead = "Remember";

/// What the referee may want to do next: an action, with some of its arguments filled in. Each front end words it.
struct Offer {
  std::string action;  ///< one of the pack's, or of Murphy's own
  Record arguments;
  std::string why;  ///< a few words to go before it
};

/// One thing that happened. An empty string is a field that does not apply.
struct Event {
  std::string who;
  std::string title;
  std::string outcome;
  std::string text;
  std::string secret;
  Record values;
  std::vector<Roll> rolls;
  std::vector<Draw> cards;
  std::vector<Offer> offers;  ///< for the referee alone
  std::string bare;           ///< for a roll of dice, the result alone
  Words literals;             ///< parts of the text that a user typed, and that must not be read as markup
  std::size_t origin = 0;     ///< where in its pack it was said
  bool hidden = false;        ///< the players may not even know that there was an event
  std::string to;             ///< the one side that hears it
  Role role = Role::news;
  std::int64_t awaits_pick = 0;  ///< the effect whose units are to be added to its words, once dice have picked them
  std::int64_t recalls = 0;      ///< the effect of an event row that it is a reminder of, until its run is over
  std::int64_t speaks_for = 0;   ///< the effect whose Each turn words it has, if they throw no dice and change nothing

  /// An event for the referee alone.
  static Event for_referee(std::string secret);
  static Event for_all(std::string text);

  [[nodiscard]] Audience audience() const { return {hidden, hidden ? "" : to}; }
  /// Then it has no dice of its own, would seem to have thrown any that it was given, and may yet be taken back.
  [[nodiscard]] bool only_reminds() const { return recalls != 0 || speaks_for != 0; }
  /// Keeps it from anyone outside that audience. If only the referee is left, its words become its secret.
  void confine_to(const Audience& others);

  /// Empties it, but keeps its memory.
  void clear() {
    who.clear();
    title.clear();
    outcome.clear();
    text.clear();
    secret.clear();
    values.clear();
    rolls.clear();
    cards.clear();
    offers.clear();
    to.clear();
    bare.clear();
    literals.clear();
    hidden = false;
    role = Role::news;
    awaits_pick = recalls = speaks_for = 0;
  }
};

/// The events of one run. Their memory is used again by the next, so a batch allocates next to nothing.
class Events {
 public:
  Event& add() {
    if (used_ == slots_.size()) slots_.emplace_back();
    slots_[used_].clear();
    return slots_[used_++];
  }
  void clear() { used_ = finished_ = 0; }

  [[nodiscard]] bool empty() const { return used_ == 0; }
  [[nodiscard]] std::span<Event> all() { return std::span(slots_).first(used_); }
  [[nodiscard]] Event& last() { return slots_[used_ - 1]; }
  void drop(std::size_t index) {
    std::ranges::rotate(all().subspan(index), all().subspan(index).begin() + 1);
    drop_last();
  }
  void drop_last() { finished_ = --used_; }
  /// A question may come while the last event is half made. These are the events before it.
  [[nodiscard]] std::span<const Event> finished() const { return std::span(slots_).first(finished_); }
  void finish_last() { finished_ = used_; }

 private:
  std::vector<Event> slots_;
  std::size_t used_ = 0;
  std::size_t finished_ = 0;
};

/// The members `who` to `offers`, for output and saved games alike.
void write_event_members(JsonWriter& out, const Event& event);
void write_json(JsonWriter& out, const Roll& roll);
void write_json(JsonWriter& out, const Draw& draw);
/// As a request to the server is written, and so without its `why`.
void write_json(JsonWriter& out, const Offer& offer);

}  // namespace murphy
