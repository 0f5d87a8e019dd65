#pragma once

#include "murphy/app/open_game.hpp"
#include "murphy/engine/players_view.hpp"

namespace murphy {

struct PublicEntry {
  std::int64_t turn = 0;
  std::vector<PublicEvent> events;
};

PublicEntry heard_by(const Viewer& viewer, const LogEntry& entry);

struct PublicView {
  Standing standing;
  std::vector<PublicEvent> status;  ///< the pack's own words
};

/// All that the players, or one side, can learn of a saved game. It gives no seed, revision, command or warning, since
/// each would change with a secret. What it throws is told to them as a PublicError.
class PlayersView {
 public:
  /// Throws an Error if the game has no such side.
  PlayersView(OpenGame& game, const Viewer& viewer);

  PublicView view();
  Standing standing();
  /// The last commands that they can see anything of. One that is all secret is not counted, as that would leave a gap.
  std::vector<PublicEntry> log(std::int64_t commands = OpenGame::everything, Revision up_to = OpenGame::everything);
  /// These last until the next call of either.
  const PublicPack& pack();
  Forms forms();

 private:
  [[nodiscard]] State known();

  OpenGame* game_;
  Viewer viewer_;
  std::optional<PublicPack> pack_;
};

}  // namespace murphy
