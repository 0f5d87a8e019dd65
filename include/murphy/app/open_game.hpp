#pragma once

#include <memory>

#include "murphy/app/forms.hpp"
#include "murphy/app/library.hpp"
#include "murphy/app/odds.hpp"
#include "murphy/app/reply.hpp"
#include "murphy/app/request.hpp"
#include "murphy/game/game_file.hpp"

namespace murphy {

/// What a saved game says of itself, at one moment.
struct Snapshot {
  std::vector<LogEntry> entries;  ///< oldest first
  Revision revision = 0;
  std::optional<Diagnostic> warning;
};

struct RefereeView {
  Standing standing;
  std::vector<Event> status;  ///< the pack's own words
  std::optional<Diagnostic> warning;
};

/// The units that a game began with, and those that it has cost, as one viewer knows them.
struct Forces {
  struct Changed {
    Unit now;                      ///< with only the fields that have changed
    std::vector<Unit::Field> was;  ///< those that it started with, but for any secret one
  };

  std::vector<Unit> at_start;
  std::vector<Unit> lost;
  std::vector<Changed> changed;  ///< of those still in play
};

/// A saved game, which can be used again and again and by several programs at once. Each call locks the file only
/// while it runs, and sees whatever others have saved. What it has read is used again only while the file still ends in
/// it.
class OpenGame {
 public:
  static constexpr std::int64_t everything = Range::open_high;

  /// Throws an Error if there is no game there, or its rules cannot be read.
  explicit OpenGame(std::string path) : path_(std::move(path)), known_(GameFile::glance_at(path_)) {}

  /// These are as of the last call. References to the pack last until a call finds that the game has been replaced.
  [[nodiscard]] const GameRules& rules() const { return *known_.rules; }
  [[nodiscard]] const Pack& pack() const { return known_.rules->pack; }
  [[nodiscard]] std::int64_t seed() const { return known_.rules->seed; }

  /// Whatever throws has changed nothing. The library is for the tables that a roll names.
  Reply play(const Request& request, const Answers& answers, Library& library,
             std::optional<Revision> expected = std::nullopt);

  RefereeView view();
  /// The same, without running the pack's "status" steps.
  Standing standing();
  Forces forces(const Viewer& viewer);
  /// With its side as the game spells it. Throws an Error if the game has no such side.
  Viewer viewer_called(const Viewer& viewer);
  /// The last commands that said anything.
  Snapshot log(std::int64_t commands = everything);
  /// The first so many commands that `undo` would take back, or that `redo` would bring back, in that order.
  std::vector<LogEntry> undoable(std::size_t most);
  std::vector<LogEntry> redoable(std::size_t most);
  /// All that has been saved after that revision.
  Snapshot since(Revision revision);
  std::int64_t turn();
  State state();
  /// False if another game has taken its place since the last call.
  [[nodiscard]] bool is_same_game() const;
  /// Those of its table files and packs that have been saved since the game last was, and may need reloading.
  [[nodiscard]] Words edited_files() const;
  Forms forms();
  Makeup makeup();
  /// For the odds of an action that is not yet played. The game is not locked while they are worked out.
  InGame situation(const Act& act);
  /// For the next row to be drawn from one of its tables.
  Odds odds_of_draw(const std::string& table);

 private:
  friend class PlayersView;

  /// The file, locked to be read. The game takes up whatever rules it now has.
  struct ReadLock : GameFile {
    explicit ReadLock(OpenGame& game) : GameFile(game.path_, File::Access::read, game.known_) { game.known_ = known(); }
  };

  GameFile lock(File::Access access);
  Reply change_rules(const Request& request, const Answers& answers, Library& library,
                     std::optional<Revision> expected);
  /// The newest entries of which that viewer hears anything, among these revisions and up to a count.
  Snapshot look_back(std::int64_t count, Range revisions, const Viewer& viewer);

  std::string path_;
  GameFile::Known known_;
};

/// Starts a game. The reply is never Stale.
Reply start_game(const NewGame& request, const std::string& path, const Answers& answers, Library& library);

}  // namespace murphy
