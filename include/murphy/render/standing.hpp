#pragma once

#include "murphy/app/standing.hpp"
#include "murphy/render/events.hpp"

namespace murphy {

/// How a game stands, in words.

/// "Snafu, turn 3."
Event caption_of(const Standing& standing);
/// The fields of each side that has any, such as its VP.
std::vector<Event> totals_in_words(const Standing& standing);
/// Those, then one event for each effect, and for the referee one for each table that has been drawn from.
std::vector<Event> effects_in_words(const Standing& standing, Format format);
Event unit_in_words(const UnitView& unit);
/// These are for the referee.
std::vector<Event> cues_in_words(const Cues& cues);

}  // namespace murphy
