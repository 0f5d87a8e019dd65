#pragma once

#include <functional>
#include "murphy/engine/event.hpp"

namespace murphy {

/// What the reader of the events needs. The same dice are thrown for each.
enum class Detail : std::uint8_t {
  outcomes,  ///< and values, so no two events are joined into one
  words,
  words_and_dice,
};

/// Builds the events of a run. Dice, cards, offers and the secrets of nested tables come up before the event that they
/// belong to is made, so they wait here. Nothing that the rules do depends on what it holds.
class Narrator {
 public:
  Narrator(Events& events, Detail detail) : events_(&events), detail_(detail) {}

  /// Drops whatever is waiting.
  void restart();

  [[nodiscard]] bool records_dice() const { return detail_ == Detail::words_and_dice; }
  [[nodiscard]] bool records_offers() const { return detail_ != Detail::outcomes; }
  void record(Roll&& roll);
  void record(Draw draw);
  void record(Offer offer);
  [[nodiscard]] std::span<Roll> waiting_rolls() { return rolls_; }
  /// Takes back the last so many that are waiting.
  void forget_rolls(std::size_t count) { rolls_.resize(rolls_.size() - count); }
  void add_secret(std::string_view secret);

  [[nodiscard]] std::span<Event> events() { return events_->all(); }
  /// An empty event, to be filled in and then closed.
  Event& open() { return events_->add(); }
  /// Gives the open event all that was waiting, and notes which of the game's `literals` it mentions.
  void close(const Words& literals = {});
  /// Adds a word to the referee, which takes nothing of what is waiting. It joins any event that is still open.
  void interject(Event event) {
    if (events_->finished().size() < events_->all().size()) return add_secret(event.secret);
    events_->add() = std::move(event);
    events_->finish_last();
  }
  /// Dice that were thrown after the last event still belong in the record: this adds them to that event.
  void settle();
  /// Words each reminder afresh, at the end of a run. One that is given no words is taken back.
  void revise_reminders(const std::function<std::optional<Event>(std::int64_t effect)>& reminder_now);

  /// A table has been rolled. Where its overlapping rows all apply, they can make one event.
  void begin_rows(TableId table);
  /// The event that was just closed is a row's. With `joins`, it is added to that of an earlier row of the same roll,
  /// if that is the last event that the players saw.
  void end_row(TableId table, bool joins);
  /// The last event is what the players get in place of a row with a bluff.
  void mark_decoy() { decoy_ = events_->all().size() - 1; }
  /// The last event is the truth behind that one, and becomes its secret.
  void hide_behind_decoy();
  /// A row has come up, and has nothing to say.
  void skip_row() { row_event_.reset(); }
  /// The event of the latest row or, if it made none, the last that the players saw. Null if there is neither.
  [[nodiscard]] Event* row_event();

 private:
  struct Joinable {
    TableId table;
    std::size_t event;
  };

  void attach_waiting(Event& event);
  [[nodiscard]] std::optional<std::size_t> last_seen_before(std::size_t end) const;

  Events* events_;
  Detail detail_;
  std::vector<Roll> rolls_;
  std::vector<Draw> cards_;
  std::vector<Offer> offers_;
  std::string secrets_;
  std::optional<std::size_t> row_event_;
  std::optional<Joinable> joinable_;
  std::optional<std::size_t> decoy_;
};

}  // namespace murphy
