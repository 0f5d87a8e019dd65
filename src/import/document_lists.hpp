#pragma once

#include "row_runs.hpp"

/// The tables of a document that are written as lines: lists, runs of rows and preformatted text.
namespace murphy {

/// A numbered list may go on after a paragraph or a table, which is then part of the item above.
struct ListExtent {
  std::size_t end = 0;      ///< the first piece after it
  bool covers_die = false;  ///< its numbers are ranges that run on, or are the totals of its dice
  bool holds_more_than_words = false;
};
ListExtent extent_of_list(std::span<const Piece> pieces, std::size_t first, const std::string& dice);
/// Its lines, with those that `inside` gives for each piece which is no more of the list itself.
PlacedLines joined_list(std::span<const Piece> pieces, std::size_t first, std::size_t end,
                        const std::function<PlacedLines(std::size_t)>& inside);

/// Those with rolls or weights, where the lines are read as a file of text or of separated cells would be.
std::vector<ImportedTable> preformatted_tables(std::span<const PlacedLine> lines, const Above& above,
                                               const ReadContext& context);

/// The lines of a run with the one above it, if that heads three or more columns which are lined up by tabs or spaces.
PlacedLines with_header_of_columns(std::span<const Piece> pieces, const RowRun& run);
/// `bodies` has the further lines of each row.
ImportedTable table_of_run(const RowRun& run, std::span<const PlacedLines> bodies, const Above& above,
                           const ReadContext& context, Faults& remarks);
/// True if the piece at `end`, or the one before it, is a mark such as "GM only" with nothing more in its section.
bool ends_with_footer(std::span<const Piece> pieces, std::size_t end);

/// A line cut at its pipes or tabs.
Words loose_cells(const PlacedLine& line);

}  // namespace murphy
