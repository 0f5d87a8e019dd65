#pragma once

#include "moves.hpp"
#include "murphy/odds/odds.hpp"

/// Saved games of one's own tables.
namespace murphy {

Odds odds_of_next_row(const RowPicker& picker, const Pack& pack, const State& state);

void carry_out(const DrawRows& draw, const Board& board);
void carry_out(const Reshuffle& reshuffle, const Board& board);

}  // namespace murphy
