#pragma once

#include "moves.hpp"

namespace murphy {

/// Keeping a secret, and telling one.

void carry_out(const Reveal& reveal, const Board& board);
/// Throws an Error if anyone outside that audience could see what a move has done to the board.
void check_kept_among(const Audience& audience, const Board& board);

}  // namespace murphy
