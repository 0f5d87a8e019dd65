#pragma once

#include "murphy/app/library.hpp"
#include "murphy/app/request.hpp"

namespace murphy {

/// Throws an Error, with the spelling that was probably meant, if the result would be one that nobody meant.
void refuse_slips(const RollOf& roll, Library& library);
void refuse_slips(const Formula& dice);

/// What may make a roll mean something else than its user thinks: odd dice, or a part of a table that was passed
/// over. Throws if it cannot be rolled at all, or has a slip.
std::vector<Diagnostic> doubts_about(const RollOf& roll, Library& library, bool in_game = false);

/// The same for all the tables of a file, when a game of it is started.
std::vector<Diagnostic> doubts_about(const Pack& pack);

}  // namespace murphy
