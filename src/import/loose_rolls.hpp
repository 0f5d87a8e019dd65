#pragma once

#include "text_numbers.hpp"

/// Rolls in pasted text that are not written as a row's usually is. Read as a plain list, such lines would be equally
/// likely, and wrong.
namespace murphy {

struct LooseRoll {
  std::string roll;
  std::string_view words;
  bool leads =
      false;  ///< nothing but words such as "On a roll of" come before it. If more do, `words` is the whole line
};

/// The first numbers in a line such as "On a 1-2 it jams", "1/2 Fog", "1 2 3 Fog" or "⚀⚁ Fog".
std::optional<LooseRoll> loose_roll_in(std::string_view line);

enum class LooseRolls : std::uint8_t {
  none,
  taken,    ///< each row has been given its roll as its one numbering
  doubtful  ///< they cover a die, but stand inside the sentences
};
/// Looks for such rolls on all the lines but the titles.
LooseRolls take_loose_rolls(std::vector<TextLine>& lines);

/// Where lines hold several rows each, as "1-2 Fog  7-8 Snow" does, gives each row a line. True if it has.
bool unfold_rows(std::vector<TextLine>& lines);

}  // namespace murphy
