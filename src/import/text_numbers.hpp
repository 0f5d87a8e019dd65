#pragma once

#include <span>

#include "text_line.hpp"

/// What the numbers at the starts of a list's lines are.
namespace murphy {

using TextLines = std::span<const TextLine>;

/// The next line that may be numbered, if one comes soon.
const TextLine* next_numbered(TextLines lines, std::size_t after);
bool leads_to(const Numbering& numbering, const TextLine* next);

/// Nothing if the lines are a plain list, even though some may start with a number. `dice_line` may name their dice.
std::optional<std::size_t> first_numbered_row(TextLines lines, std::string_view dice_line);

/// Of a list whose every row starts with a bare number, as "6 Armoured car" does.
enum class BareNumbers : std::uint8_t {
  none,     ///< it is no such list, or they come in order, and the usual rules will do
  rolls,    ///< each line is a row
  counts,   ///< "3 goblins": they are part of the results
  unknown,  ///< they fit no die, and may be weights
};
BareNumbers bare_numbers_in(TextLines lines, std::string_view dice_line);

}  // namespace murphy
