#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "murphy/engine/state.hpp"

/// From what a user typed to the values that a pack's steps see. Bad input throws an Error that names what would do.
namespace murphy {

/// Each time that an argument was given, under its name. A flag that was given has an empty word.
using Given = std::map<std::string, Words, std::less<>>;

/// `state` is read for the choices that depend on it, and learns of typed names that look like markup.
Record bind_arguments(const Pack& pack, std::span<const Argument> arguments, const Given& given, State& state);

/// How a game is to begin.
struct Setup {
  Given options;  ///< the pack's
  std::optional<UnitList> units;
  std::optional<std::int64_t> turns;  ///< the length of the game
};

/// Asks a question of yes or no, once for each kind that the pack cannot put in a group, and gives its units that
/// group.
void ask_for_groups(Setup& setup, const Pack& pack, const std::function<bool(const std::string&)>& ask);

/// A new game's state: its setup options and units are in, and its "start" steps have yet to run.
State set_up(const Pack& pack, const Setup& setup);

/// The value of the pack's option for the sides, when these sides sit down.
Value seat(const Pack& pack, const Words& sides, State& state);

/// The names that an argument takes in this game, given some of the arguments before it.
Words choices_now(const Pack& pack, const Argument& argument, const State& state, Record earlier = {});
/// The names that an argument takes whatever the game, for help and completion.
Words fixed_choices(const Pack& pack, const Argument& argument);

/// "shoot NAME RANGE", "turn [MODE]".
std::string usage_of(const Action& action);

}  // namespace murphy
