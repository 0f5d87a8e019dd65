#pragma once

#include "form_json.hpp"
#include "murphy/app/follower.hpp"
#include "murphy/page/routes.hpp"
#include "state_json.hpp"

namespace murphy {

/// The saved game as each viewer's page shows it, kept in step with its file. For one thread.
class LiveGame {
 public:
  LiveGame(const std::string& path, std::vector<PackChoice> packs, PageRoutes::Watcher watcher);

  /// Takes in whatever anyone has saved. A file that cannot be read becomes the referee's `problem`.
  void refresh();

  /// Throws an Error for a side that the game does not have.
  [[nodiscard]] std::shared_ptr<const std::string> state(const Viewer& viewer) const;
  /// The referee's. It goes on rising when one game takes another's place, so that a move for the old one is stale.
  [[nodiscard]] Revision revision() const { return of_earlier_games_ + revision_; }
  /// A revision of the game's file, as the referee's page counts it.
  [[nodiscard]] Revision as_counted(Revision in_file) const { return of_earlier_games_ + in_file; }
  [[nodiscard]] Revision revision_in_file() const { return revision_; }
  [[nodiscard]] std::int64_t revision_for(const Viewer& viewer) const;
  /// True while the file cannot be read.
  [[nodiscard]] bool is_halted() const { return problem_.has_value(); }
  /// Throws an Error if there is none.
  [[nodiscard]] OpenGame& game() const;

 private:
  /// The state of all the players, or of one side. It is given nothing but their own types, and its revision moves only
  /// when it has changed, so a command that they do not hear of leaves no trace.
  struct Board {
    ShownLog log;
    std::string actor;  ///< who acts now, if the game says so
    std::string shown;  ///< its JSON, up to the revision
    std::int64_t revision = 0;
    std::shared_ptr<const std::string> json;
  };

  [[nodiscard]] const Board& board_of(const Viewer& viewer) const;
  void take_in(const Follower::News& news);
  void seat(const Words& sides);
  void show_referee(const std::function<void(JsonWriter&)>& write_game);
  void show_no_game();
  void show(const Viewer& viewer, const std::optional<PublicView>& view, bool has_grown);

  Follower follower_;
  std::vector<PackChoice> packs_;
  PageRoutes::Watcher watcher_;
  OpenGame* game_ = nullptr;
  std::optional<Error> problem_;
  Revision revision_ = 0;
  Revision of_earlier_games_ = 0;
  ShownLog log_;
  std::string actor_;
  std::shared_ptr<const std::string> for_referee_;
  std::map<std::string, Board> boards_;  // by side; that of all the players has no name
};

}  // namespace murphy
