#pragma once

#include "murphy/engine/state.hpp"

namespace murphy {

/// Those that the pack or its setup has seated, and then any other that has had a unit which the state's viewer knows.
Words sides_of(const State& state, const Pack& pack);
/// As the game spells it.
std::optional<std::string> find_side(const Words& sides, std::string_view name);
/// The side that sits after this one. Nothing if that cannot be told.
std::optional<std::string> enemy_of(const Value& side, const State& state, const Pack& pack);
/// A side as a pack's steps know it, with whatever else its setup says of it.
Value as_seated(const std::string& side, const State& state, const Pack& pack);
/// As `find_side`, or else an Error. What that tells the players names no side that they do not know.
std::string side_called(std::string_view name, const State& state, const Pack& pack, std::string_view option = "");
/// With its side as the game spells it. Throws as `side_called` does.
Viewer viewer_in(const State& state, const Pack& pack, const Viewer& viewer);

/// Empty until a row has changed one.
const std::vector<Unit::Field>& fields_of_side(std::string_view side, const State& state);

}  // namespace murphy
