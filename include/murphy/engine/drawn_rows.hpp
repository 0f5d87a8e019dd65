#pragma once

#include "murphy/engine/row_picker.hpp"
#include "murphy/engine/state.hpp"

/// A saved game can use any table as a deck. It remembers only which rows have been drawn, and by their names, so a
/// table in a file may be edited between two draws.
namespace murphy {

/// Its key in `State::drawn`.
std::string drawn_key(const Pack& pack, const Table& table);

/// The name under which a game remembers the rows of a pack from that file: the pack's own, unless another file was
/// the first to have it.
std::string name_in_game(const Pack& pack, const std::string& home, State& state);

/// By their names.
Cards rows_left(const RowPicker& picker, const Cards& drawn);

}  // namespace murphy
