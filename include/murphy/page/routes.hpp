#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "murphy/app/library.hpp"
#include "murphy/engine/viewer.hpp"
#include "murphy/odds/odds.hpp"

namespace murphy {

class LiveGame;
class Posted;

/// Answers the pages' routes for one saved game. It has no socket, thread or key: whoever carries the requests says
/// who is asking.
class PageRoutes {
 public:
  struct Answer {
    unsigned status = 200;
    std::string type;
    std::shared_ptr<const std::string> body;  ///< many requests may be given the same one
    std::string download;                     ///< the name to save it under, if it is not to be shown
    bool is_sheet = false;                    ///< a page with a style of its own, and no script

    static Answer error(unsigned status, std::string_view message);
  };

  /// What a route needs, which is known before its body is read.
  struct Needs {
    enum class Pace : std::uint8_t {
      at_once,  ///< it reads no game, and may be answered on any thread
      in_turn,  ///< these, and `refresh`, must not overlap
      slow,     ///< it opens the game for itself, and may be answered on any thread
    };

    Pace pace = Pace::at_once;
    const limits::Limit* body = nullptr;  ///< null if it takes none. Any that takes one is the referee's alone
  };

  /// Who can have a view of the game.
  struct Seating {
    std::string game;  ///< differs from one game to another
    Words sides;
  };

  struct Watcher {
    /// A viewer's state has changed, and this is its revision.
    std::function<void(const Viewer&, std::int64_t revision)> changed;
    /// It is told before any state of that game is given out. There are no sides while there is no game.
    std::function<void(const Seating&)> seated;
  };

  /// A request reaches only the folders of the shelves, and never a path or the input.
  PageRoutes(std::string game_path, const Shelves& shelves, Watcher watcher = {});
  PageRoutes(const PageRoutes&) = delete;
  PageRoutes& operator=(const PageRoutes&) = delete;
  ~PageRoutes();

  static Needs needs_of(std::string_view route);
  /// A mistake is an answer too. Only what `progress` throws is let through, to give up on long odds.
  Answer answer(std::string_view route, std::string_view body, const Viewer& viewer, const Progress& progress = {});
  /// Takes in whatever anyone else has saved.
  void refresh();

 private:
  Answer answer_referee(std::string_view route, std::string_view body, const Progress& progress);
  Answer answer_anyone(std::string_view route, const Viewer& viewer);
  /// For a route that changes the game. A request that is stale, or has been carried out already, changes nothing.
  Answer change(const Posted& posted, Answer (PageRoutes::*carry_out)(const Posted&));
  Answer play(const Posted& posted);
  Answer start(const Posted& posted);
  Answer include(const Posted& posted);
  Answer resume(const Posted& posted);

  std::string path_;
  Shelves shelves_;
  std::unique_ptr<LiveGame> live_;
  std::deque<std::pair<std::string, Answer>> done_;  // the latest changes, by the ids of their requests
};

}  // namespace murphy
