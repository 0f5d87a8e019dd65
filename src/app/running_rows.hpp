#pragma once

#include "murphy/engine/state.hpp"

namespace murphy {

/// A change of rules is for the rolls to come. So `next` gains a copy of each row that it has changed or dropped, if an
/// effect of that row is running, and loses any that is no longer needed. Gives the titles of those that it has gained.
Words keep_running_rows(Pack& next, const Pack& old, const State& state);

}  // namespace murphy
