#pragma once

#include "murphy/engine/retelling.hpp"

namespace murphy {

/// A row that is rolled for a hidden unit has no part in a second playing, but may hurt a unit that the viewer knows,
/// put an effect on it, or end one. He would find all that in `status`, so he is told of it, without its
/// cause.
void add_sightings(Retold& retold, const TrueMove& move, const Viewer& viewer);

}  // namespace murphy
