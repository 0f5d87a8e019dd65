#pragma once

#include "murphy/cli/invocation.hpp"

namespace murphy {

/// Command lines that can be read, but not as they were meant. Each is refused, with what to type instead.

/// Single quotes that the shell has left in the words.
void refuse_single_quotes(const Invocation& call);
/// "--dice 3 4", and a --secret or --to that an odd quote has made part of a text.
void refuse_slips(const Options& options, const Invocation& call);

}  // namespace murphy
