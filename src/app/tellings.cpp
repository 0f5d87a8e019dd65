#include "tellings.hpp"

#include <algorithm>

#include "murphy/engine/beliefs.hpp"
#include "murphy/engine/players_view.hpp"

namespace murphy {
namespace {

/// The referee reads his own screen aloud, so he must see where that would give a unit away.
std::optional<Event> warn_referee(std::span<Event> events, const Retold& retold) {
  const std::vector<PublicEvent> shown = heard_by(Viewer::players(), events);
  const std::vector<PublicEvent> told = heard_by(Viewer::players(), retold.events);
  if (shown == told) return std::nullopt;
  std::string instead;
  for (const PublicEvent& event : told) {
    if (std::ranges::count(shown, event) > 0) continue;
    Words parts = {event.who, event.title, event.text};
    std::erase(parts, "");
    extend(instead, "\n", join(parts, ": "));
  }
  for (Event& event : retold.is_whole ? events : std::span<Event>()) {
    const auto aloud = PublicEvent::of(event, Viewer::players());
    if (aloud && std::ranges::count(told, *aloud) == 0) add_sentence(event.secret, do_not_read_out);
  }
  if (retold.is_whole && instead.empty()) return std::nullopt;
  Event warning = Event::for_referee(
      retold.is_whole
          ? "For these events, the players hear this, without the hidden units:\n" + instead
          : "This cannot be told without its hidden units, so tell the players yourself what they would see.");
  warning.role = Role::aside;
  for (const PublicEvent& event : told)
    warning.literals.insert(warning.literals.end(), event.literals.begin(), event.literals.end());
  return warning;
}

}  // namespace

std::vector<Event> as_told_to(const Viewer& viewer, std::span<const Event> events) {
  std::vector<Event> kept;
  for (const Event& event : events) {
    if (event.hidden || !event.audience().includes(viewer)) continue;
    Event& copy = kept.emplace_back(event);
    copy.secret.clear();
    copy.rolls.clear();
    copy.cards.clear();
    copy.offers.clear();
    std::erase_if(copy.values, [](const auto& value) { return value.first != "replaces"; });
  }
  return kept;
}

std::vector<Telling> tell_everyone(const TrueMove& move, State& after, std::vector<Event>& events) {
  std::vector<Telling> tellings;
  std::vector<Belief> beliefs;
  std::optional<Event> warning;
  bool is_all_true = true;
  for (const Viewer& viewer : believers_in(move.before, after)) {
    std::optional<Retold> retold = retell(move, viewer);
    // The sides that have no hidden units go by the players' telling, so it keeps what is for any one side.
    const Viewer hearers = viewer.side().empty() ? Viewer::referee() : viewer;
    tellings.push_back({viewer.side(), as_told_to(hearers, retold ? retold->events : events)});
    if (!retold) continue;
    if (viewer.side().empty()) warning = warn_referee(events, *retold);
    is_all_true = is_all_true && heard_by(hearers, events) == heard_by(hearers, retold->events);
    if (!retold->state.roster.knows_all())
      beliefs.push_back({viewer.side(), std::move(retold->state.saved), std::move(retold->state.effects)});
  }
  after.beliefs = std::move(beliefs);
  if (warning) events.push_back(std::move(*warning));
  return is_all_true ? std::vector<Telling>() : tellings;
}

std::vector<Event> told_so_far(const TrueMove& move, std::span<const Event> events, const Viewer& reader) {
  if (reader.is_referee()) return {events.begin(), events.end()};
  const std::optional<Retold> retold = retell(move, reader);
  return as_told_to(reader, retold ? retold->events : events);
}

Question as_put_to(const Viewer& reader, Question question, const State& state) {
  Roster known = state.roster;
  known.show_to(reader);
  question.text = without_names(std::move(question.text), unknown_names(known));
  return question;
}

Words words_given(const Given& arguments) {
  Words words;
  for (const auto& entry : arguments) words.insert(words.end(), entry.second.begin(), entry.second.end());
  return words;
}

}  // namespace murphy
