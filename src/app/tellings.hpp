#pragma once

#include "murphy/chance/typed.hpp"
#include "murphy/engine/arguments.hpp"
#include "murphy/engine/retelling.hpp"
#include "murphy/game/entry.hpp"

namespace murphy {

/// The last words of an event's secret, if the players have been told it otherwise.
inline constexpr std::string_view do_not_read_out = "Do not read this out: it may give a hidden unit away.";

/// Only what that viewer is shown, and what the log needs to mark an event as replaced.
std::vector<Event> as_told_to(const Viewer& viewer, std::span<const Event> events);

/// Tells a move to everyone from whom a unit is hidden, and keeps what each of them now believes in `after`, which must
/// be the move's own. Where the players do not hear the true events, one is added that tells the referee what they
/// hear.
std::vector<Telling> tell_everyone(const TrueMove& move, State& after, std::vector<Event>& events);

/// What a reader who is about to be asked a question may be told of the move so far.
std::vector<Event> told_so_far(const TrueMove& move, std::span<const Event> events, const Viewer& reader);
/// The same question, without the name of any unit that he does not know.
Question as_put_to(const Viewer& reader, Question question, const State& state);

/// All the words that were given for an action or a happening.
Words words_given(const Given& arguments);

}  // namespace murphy
