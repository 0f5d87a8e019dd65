#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "imported.hpp"
#include "murphy/base/ranges.hpp"

namespace murphy {

/// One way to read the start of a line as a roll.
struct Numbering {
  std::string roll;
  Range span;
  std::string_view rest;
  char mark = ' ';            ///< after the roll: . ) : ] or a tab; - for any divider; * for emphasis; or a space
  std::string_view emphasis;  ///< marks such as ** that open before the roll and close in the rest

  /// Unlikely to be the start of a sentence, as the 3 of "3 goblins" is.
  [[nodiscard]] bool is_emphatic() const;
};

/// A line of pasted text that is not blank.
struct TextLine {
  std::string_view text;  ///< without its bullet
  std::size_t offset = 0;
  bool bullet = false;
  bool indented = false;
  bool after_blank = false;
  bool is_hidden = false;             ///< its file does not show it
  std::size_t indent = 0;             ///< the bytes before its text
  std::size_t margin = 0;             ///< the columns before its bullet
  bool is_part = false;               ///< as in a PlacedLine
  bool is_title = false;              ///< its words after the roll head the lines under it
  std::vector<Numbering> numberings;  ///< the longest roll first
  std::optional<Numbering> natural;   ///< in place of those, for "Natural 1: ...", which stands outside the sequence

  [[nodiscard]] bool is_natural() const { return natural.has_value(); }
};

/// It refers to `written`. A dash after its number means "or less" only if it `may_be_first` among the rows.
TextLine text_line(std::string_view written, std::size_t offset, bool may_be_first);
/// Rules and underlines are left out.
std::vector<TextLine> text_lines(const Passage& passage);
std::vector<TextLine> text_lines(std::span<const PlacedLine> placed);

bool starts_with_capital(std::string_view text);

/// True if a row for `next` comes straight after one for `previous`, on plain dice or on a d66.
bool follows(const Range& previous, const Range& next);

}  // namespace murphy
