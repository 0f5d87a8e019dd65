#pragma once

#include <utility>

#include "verbs.hpp"

/// What the effect of an event row does for its victims, whether as it starts or as a later turn does.
namespace murphy {

/// An effect speaks in its own voice for as long as this lives.
class Speaking {
 public:
  Speaking(Run& run, Voice voice) : run_(&run), outer_(std::exchange(run.at.voice, std::move(voice))) {}
  Speaking(const Speaking&) = delete;
  Speaking& operator=(const Speaking&) = delete;
  ~Speaking() { run_->at.voice = std::move(outer_); }

 private:
  Run* run_;
  Voice outer_;
};

Voice voice_of(const Effect& effect, const EffectRule& rule);
/// The present voice, with the side from which the effect's row reckons `own` and `enemy`, and any hidden cause.
Voice as_rolled(const Run& run, const Effect& effect);
/// As `make_changes`, in that voice.
Changed make_changes_of(Run& run, const Effect& effect, std::span<const Change> changes, std::span<const Voice> victims,
                        Event& event);
/// Each unit that it is on, or else each side.
std::vector<Voice> victims_of(const Run& run, const Effect& effect, const RowRule& rule);
void schedule_rolls(Run& run, std::span<const RowRule::Roll> rolls, std::span<const Voice> victims);
/// Takes the units that have been lost out of the effect, and out of every other. Gives how many of its own went.
std::size_t follow_changes(Run& run, const Changed& changed, Effect& effect);
/// Those whom it has ended are told, as far as they knew of them. The event's own hearers learn it from the event.
std::vector<Event> end_its_groups(Run& run, const Effect& newcomer, Event& event);
/// For its victims alone: an effect that is on other units too goes on for them.
void end_by_name(Run& run, const Effect& ender, const Words& names, std::vector<Event>& news);
/// Each of these has its own audience, whoever is being spoken to.
void emit_news(Run& run, std::vector<Event> news);

}  // namespace murphy
