#pragma once

#include "murphy/app/library.hpp"
#include "murphy/app/request.hpp"
#include "murphy/odds/odds.hpp"

namespace murphy {

/// An action in a saved game as it stands. `OpenGame::situation` gives one.
struct InGame {
  std::shared_ptr<const Pack> pack;
  Play play;
  Words without;
};

struct OddsOf {
  using What = std::variant<RollOf, OneOff, InGame>;

  What what;                           ///< a roll is of one thing
  std::optional<std::int64_t> trials;  ///< for an estimate; without it the odds are exact
  std::int64_t seed = 0;               ///< of an estimate
  std::optional<std::string> value;  ///< of an action: the one of its events' values to count, in place of its outcomes
  std::int64_t times = 1;            ///< how often an action is played, each time going on from the last
};

struct OddsReply {
  Odds odds;
  std::optional<Diagnostic> warning;  ///< if there was nothing to count
  std::string subject;                ///< the value that was asked about, or how a column was come to
};

OddsReply work_out(const OddsOf& request, Library& library, const Progress& progress = {});

}  // namespace murphy
