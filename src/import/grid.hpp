#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "imported.hpp"

/// The one reading that every kind of file with columns goes through. It has five steps:
///
/// 1. `parts_by_settings` (settings.hpp) and `blocks_in` cut a grid into tables, and `chart_of` finds the titles and
///    the header of each (chart.hpp). A `Columns:` line then gives each column its use (uses.hpp).
/// 2. `reshaped` brings a chart to the usual shape, with its rolls running down (reshape.hpp).
/// 3. `take_event_columns` sets aside those that hold rules (event_columns.hpp).
/// 4. `layout_of` says what each other column is: rolls, a weight, a result or a secret (layout.hpp).
/// 5. `table_of` makes the rows, and the account that `check` prints (chart_rows.hpp).
namespace murphy {

/// Rows and columns from a spreadsheet or a table in a document, before it is known which of them are what.
struct Grid {
  enum class Kind : std::uint8_t {
    markdown,   ///< one table, which starts with its header
    separated,  ///< there may be titles, no header at all, or several tables
    sheet,      ///< the same, and an empty row sets even plain lists apart
  };

  /// Where a cell was written.
  struct Spot {
    std::size_t offset = 0;
    std::uint32_t row = 0;  ///< these count from 1, and only in a sheet
    std::uint32_t column = 0;
    bool follows_pause = false;  ///< a comma and a space, in a line whose first comma has none

    /// "D4", or nothing outside a sheet.
    [[nodiscard]] std::string name() const;
  };

  struct Line {
    Words cells;
    std::size_t offset = 0;
    bool after_gap = false;  ///< an empty line stands above it
    /// The cells that the file does not show. They shape the table as any others do, but their words are secret.
    std::vector<bool> hidden;
    std::vector<Spot> spots;
    Words formatted;  ///< how a spreadsheet shows each number, where that is not as `cells` has it

    [[nodiscard]] const std::string& operator[](std::size_t column) const;
    /// For the words of a result. Rolls and weights go by the exact value.
    [[nodiscard]] const std::string& shown(std::size_t column) const;
    [[nodiscard]] std::size_t filled() const;
    [[nodiscard]] bool hides(std::size_t column) const { return column < hidden.size() && hidden[column]; }
    /// The start of the line, if no better is known.
    [[nodiscard]] Spot spot_of(std::size_t column) const;
    /// Looks for each cell in the line as it was written, which starts at `offset`.
    void find_spots(std::string_view written);
    [[nodiscard]] bool hides_all() const;
    void hide(std::size_t column);
    void hide_all() { hidden.assign(cells.size(), true); }
    void erase(std::size_t column);
    /// Adds a cell of another line, hidden if it is hidden there.
    void append(const Line& other, std::size_t column);
  };

  std::vector<Line> lines;
  Kind kind = Kind::separated;
  std::string title;       ///< a heading or a caption that stands above it
  std::string name;        ///< of its file or sheet
  bool is_hidden = false;  ///< it is a hidden sheet, or stands in a comment or under a mark
};

// The grids of a file as they stand, for what is not read as tables. Each throws at the first fault.
Grid csv_grid(const Source& source);
std::vector<Grid> markdown_grids(const Source& source, Passage note);
std::vector<Grid> workbook_grids(std::string_view bytes, Source& source);

/// How plain it is that a grid was made to be rolled on.
enum class Purpose : std::uint8_t { figures, words, doubtful_rolls, rolls };

struct GridTable {
  ImportedTable table;
  Purpose purpose = Purpose::rolls;
  bool is_asked_for = false;  ///< a line above it says how it is read or used
};

/// Throws an UnplacedError if the grid is past a limit. The grid's own title stands in for that of `above`.
std::vector<GridTable> read_grid(Grid grid, Above above, const ReadContext& context, Faults& remarks);

}  // namespace murphy
