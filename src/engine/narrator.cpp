#include "murphy/engine/narrator.hpp"

#include <utility>

namespace murphy {
namespace {

template <class Item>
void move_onto(std::vector<Item>& to, std::vector<Item>& from) {
  if (to.empty()) return to.swap(from);
  for (Item& item : from) to.push_back(std::move(item));
  from.clear();
}

void join_events(Event& first, Event& second) {
  extend(second.title, ": ", second.text);
  extend(first.text, "\n", second.title);
  extend(first.secret, "\n", second.secret);
  for (auto& value : second.values) {
    if (find_in(first.values, value.first) == nullptr) first.values.push_back(std::move(value));
  }
  move_onto(first.rolls, second.rolls);
  move_onto(first.cards, second.cards);
  move_onto(first.offers, second.offers);
  move_onto(first.literals, second.literals);
}

}  // namespace

void Narrator::restart() {
  rolls_.clear();
  cards_.clear();
  offers_.clear();
  secrets_.clear();
  row_event_.reset();
  joinable_.reset();
  decoy_.reset();
}

void Narrator::record(Roll&& roll) {
  if (records_dice()) rolls_.push_back(std::move(roll));
}

void Narrator::record(Draw draw) {
  if (records_dice()) cards_.push_back(std::move(draw));
}

void Narrator::record(Offer offer) {
  offers_.push_back(std::move(offer));
}

void Narrator::add_secret(std::string_view secret) {
  extend(secrets_, " ", secret);
}

void Narrator::attach_waiting(Event& event) {
  if (!rolls_.empty()) move_onto(event.rolls, rolls_);
  if (!cards_.empty()) move_onto(event.cards, cards_);
  if (!offers_.empty()) move_onto(event.offers, offers_);
}

void Narrator::close(const Words& literals) {
  Event& event = events_->last();
  events_->finish_last();
  if (!event.only_reminds()) attach_waiting(event);
  extend(event.secret, " ", secrets_);
  secrets_.clear();
  for (const auto& word : literals) {
    if (contains(event.title, word) || contains(event.text, word) || contains(event.secret, word))
      event.literals.push_back(word);
  }
}

void Narrator::settle() {
  if (events_->empty() && !offers_.empty()) events_->add().hidden = true;
  std::size_t end = events_->all().size();
  while (end > 1 && events_->all()[end - 1].only_reminds()) --end;
  if (end > 0) attach_waiting(events_->all()[end - 1]);
}

void Narrator::revise_reminders(const std::function<std::optional<Event>(std::int64_t)>& reminder_now) {
  for (std::size_t index = events_->all().size(); index-- > 0;) {
    Event& event = events_->all()[index];
    if (event.recalls == 0) continue;
    auto now = reminder_now(std::exchange(event.recalls, 0));
    if (now && now->audience() == event.audience()) {
      event.text = std::move(now->text);
      event.secret = std::move(now->secret);
      event.values = std::move(now->values);
    } else if (!now && event.rolls.empty() && event.cards.empty() && event.offers.empty()) {
      events_->drop(index);
      joinable_.reset();
      row_event_.reset();
    }
  }
}

std::optional<std::size_t> Narrator::last_seen_before(std::size_t end) const {
  while (end > 0 && events_->all()[end - 1].hidden) --end;
  return end > 0 ? std::optional(end - 1) : std::nullopt;
}

void Narrator::begin_rows(TableId table) {
  if (joinable_ && joinable_->table.index == table.index) joinable_.reset();
}

void Narrator::end_row(TableId table, bool joins) {
  const std::size_t last = events_->all().size() - 1;
  if (joins && detail_ != Detail::outcomes && joinable_ && joinable_->table.index == table.index &&
      joinable_->event == last_seen_before(last) && events_->all()[joinable_->event].to == events_->last().to) {
    join_events(events_->all()[joinable_->event], events_->last());
    events_->drop_last();
    row_event_ = joinable_->event;
    return;
  }
  row_event_ = last;
  if (!events_->last().hidden) joinable_ = {table, last};
}

void Narrator::hide_behind_decoy() {
  const auto index = std::exchange(decoy_, std::nullopt);
  if (!index || detail_ == Detail::outcomes || *index + 1 >= events_->all().size()) return;
  Event& decoy = events_->all()[*index];
  Event& truth = events_->last();
  truth.secret.insert(0, "A bluff. The truth: ");
  if (truth.who != decoy.who) return;
  decoy.outcome = truth.outcome;
  if (truth.awaits_pick != 0) decoy.awaits_pick = truth.awaits_pick;
  decoy.values.swap(truth.values);
  join_events(decoy, truth);
  events_->drop_last();
  row_event_ = index;
}

Event* Narrator::row_event() {
  const auto index = row_event_ ? row_event_ : last_seen_before(events_->all().size());
  return index ? &events_->all()[*index] : nullptr;
}

}  // namespace murphy
