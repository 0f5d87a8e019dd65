#pragma once

#include <vector>

#include "murphy/engine/event.hpp"
#include "murphy/pack/pack.hpp"

/// The one place that decides what the players may see. The formats print whatever is left.
namespace murphy {

/// Takes from an event all that is the referee's. False if the players may not know of it at all.
bool show_to_players(Event& event);

/// A pack's rules without their secrets. It is for reading: its steps no longer run.
Pack players_copy(Pack pack);

}  // namespace murphy
