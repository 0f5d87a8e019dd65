#pragma once

#include "random.hpp"

namespace murphy::test {

/// A pack of two small event tables, "events" and "after", with random phrases in their rows. Its dice are d2s, so that
/// every sequence of them can be played.
std::string made_events(Random& random);

}  // namespace murphy::test
