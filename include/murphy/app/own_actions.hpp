#pragma once

#include "murphy/app/forms.hpp"
#include "murphy/app/request.hpp"

namespace murphy {

/// One of Murphy's own commands on a saved game, described as a pack's action is, so that every front end can offer it
/// in the same way.
struct OwnAction {
  /// An argument whose choices the game gives.
  struct Chosen {
    std::string_view argument;
    Words Forms::* from;
  };

  /// How it is typed.
  struct Typing {
    bool takes_rest = false;    ///< its last positional argument may be typed as several words
    bool rolls = false;         ///< dice and cards may be typed for it
    bool asks_for_all = false;  ///< its optional words are usually needed too
  };

  Action action;
  std::vector<Chosen> chosen;
  Request (*request)(const Given& given);
  Typing typing{};

  [[nodiscard]] Form form(const Forms& game) const;
};

const std::vector<OwnAction>& own_actions();
const OwnAction* find_own_action(std::string_view name);

/// What the option "picks" says: whether they are made at random.
std::optional<bool> picks_in(const Given& options);

/// A new game of that pack. `options` are Murphy's own, and have no seed if one is to come from elsewhere.
NewGame new_game_of(std::string pack, Setup setup, const Given& options, std::int64_t seed);

}  // namespace murphy
