#pragma once

#include "murphy/engine/state.hpp"

namespace murphy {

/// Everyone has now heard the secrets of the move that led from `before` to `after`. So they are shown the fields that
/// it changed and the effects that its rows started, as those stand in `state`.
void make_public(const State& before, const State& after, const Pack& pack, State& state);

}  // namespace murphy
