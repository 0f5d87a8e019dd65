#pragma once

#include "event_columns.hpp"
#include "text_line.hpp"

namespace murphy {

/// The cells of a line whose columns are lined up with spaces.
Words between_wide_gaps(std::string_view text);

/// Pasted text as a grid, if it has columns with no separator between them: lined up with spaces under a header, or
/// with a range or a percentage on every line.
std::optional<Grid> columns_in(std::span<const TextLine> lines, const std::string& title);
/// The same for an event table, whose many empty cells are told by where the others stand under its header.
std::optional<Grid> event_columns_in(std::span<const TextLine> lines, const std::string& title,
                                     const EventContext& context);
/// The lines cut into so many columns as there are uses, if they can be. `guessed` is what the others have found.
std::optional<Grid> columns_as_told(std::span<const TextLine> lines, const Uses& uses, const std::string& title,
                                    const std::optional<Grid>& guessed);
/// True of a line of a table that is drawn with bars.
bool is_ruled_line(std::string_view line);
/// True of such as "d6  Result".
bool is_header_of_rolls(const TextLine& line);

}  // namespace murphy
