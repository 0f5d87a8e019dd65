#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "chart.hpp"

/// Columns that say which lines are secret, such as one headed "Hidden" with an x in some of its cells.
namespace murphy {

/// Nothing if the cell is neither. An empty one is no.
std::optional<bool> yes_or_no(std::string_view cell);
/// False of an empty cell, yes or no, a number and a modifier.
bool has_words(std::string_view cell);

/// What a heading asks about each line.
enum class Flag : std::uint8_t {
  none,
  is_secret,  ///< "Secret", "Hidden?", "Starts hidden"
  is_shown,   ///< "Public"
  audience,   ///< "Visibility"
};

Flag row_flag(std::string_view heading);
/// The same, with "Concealed", "Spotted" and the like, which in a table are ordinary results.
Flag unit_flag(std::string_view heading);

/// True if the cell hides its line, and nothing if it is no answer to what the heading asks.
std::optional<bool> hides_line(Flag flag, std::string_view cell);
/// Under a heading such as "Public", an empty cell means no if some are ticked and none says no.
bool blank_hides_line(Flag flag, std::span<const Grid::Line> lines, std::size_t column);

/// Hides each row that is flagged, or that has a cell which says only "GM only". Takes out a column of nothing but
/// flags.
void hide_flagged_rows(Chart& chart);

}  // namespace murphy
