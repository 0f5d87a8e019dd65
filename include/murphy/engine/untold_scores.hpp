#pragma once

#include "murphy/engine/event.hpp"
#include "murphy/engine/state.hpp"

/// What hidden units add to a side's fields, such as its victory points, is kept from those who do not know of them.
namespace murphy {

void note_untold(SideFields& side, const SideFields::Untold& score);

/// Lets everyone know of those whose units are hidden no longer, and gives the events that say so.
std::vector<Event> tell_open_scores(State& state);

}  // namespace murphy
