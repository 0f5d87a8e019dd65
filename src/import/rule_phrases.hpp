#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "murphy/base/text.hpp"

/// Judging one cell of what may be an event column.
namespace murphy {

/// How much a cell speaks for its column being an event column.
enum class Evidence : std::uint8_t {
  none,
  likely,  ///< an ordinary chart could say it too, so it counts only beside another event column
  sure,
};

/// `tables` has the names of the file's tables, or is null if they are not yet known.
Evidence evidence_of(std::string_view key, const std::string& words, const Words* tables);
/// Throws an UnplacedError, with a suggestion, if the cell is no phrase of its column. Tables are not looked for.
void check_phrase(std::string_view key, const std::string& words);

/// Without emphasis, or the brackets of "[[d3]] turns" and "[[#Wounds]]".
std::string bare_phrase(std::string_view cell);
/// Without the apostrophe that keeps a spreadsheet from running "-1 to hit" as a formula.
std::string unguarded(std::string_view cell);

}  // namespace murphy
