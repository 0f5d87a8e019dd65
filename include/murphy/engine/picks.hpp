#pragma once

#include "murphy/engine/event.hpp"
#include "murphy/engine/state.hpp"

namespace murphy {

/// An effect whose units have yet to be named.
struct OpenPick {
  std::int64_t effect = 0;
  std::string side;  ///< empty for any
  std::string title;
  std::string kind;  ///< empty for any
  std::int64_t count = 0;
  UnitIds choices;
  /// How many must be named. Fewer than `count` if the rest can only be hidden units, which dice may choose.
  std::int64_t to_name = 0;
  /// How many of the first to be named are the opponent's picks, and so cannot be hidden units.
  std::int64_t by_opponent = 0;
  Picker picker = Picker::owner;
};

/// "2 vehicles", or "2 infantry units".
std::string units_wanted(std::int64_t count, const std::string& kind);

/// The units that an effect's pick is from.
UnitIds choices_for(const Effect& effect, const State& state, const Pack& pack);

/// Oldest first.
std::vector<OpenPick> open_picks(const State& state, const Pack& pack);

/// The oldest that is newer than that effect.
std::optional<OpenPick> next_pick(const State& state, const Pack& pack, std::int64_t after_effect);

/// The oldest pick of these units' side, and with that title if one is given. Throws an UnplacedError unless they
/// answer it, as far as they must.
OpenPick pick_answered_by(const UnitIds& units, std::string_view title, const State& state, const Pack& pack);

}  // namespace murphy
