#pragma once

#include "figures.hpp"
#include "grid.hpp"

namespace murphy {

/// One table's part of a grid, with no empty line or column in it.
struct Chart {
  std::vector<Grid::Line> titles;
  Grid::Line header;  ///< with no cells, if there is none
  std::vector<Grid::Line> body;
  std::size_t width = 0;
  bool header_is_certain = false;

  // What reshaping has found out.
  std::string pair_of_dice;  ///< "d8;d6", where the first column now holds both dice's rolls
  std::string how;           ///< what was done to it, for the account
  bool turned = false;
  Faults faults;

  [[nodiscard]] bool has_header() const { return !header.cells.empty(); }
  [[nodiscard]] std::size_t offset() const;
  [[nodiscard]] std::size_t header_offset() const { return has_header() ? header.offset : offset(); }
  [[nodiscard]] Figures figures_down(std::size_t column) const;
  /// Quicker than `figures_down`, as a long column is judged by its start.
  [[nodiscard]] bool has_rolls_down(std::size_t column) const;
  /// By a mark in its heading, or because the file does not show it.
  [[nodiscard]] bool is_secret(std::size_t column) const;
  /// Takes the comments out of the headings. One that has a mark in it, or is the whole heading, hides its column.
  void set_header(Grid::Line line);
  /// Every line, with only these columns.
  [[nodiscard]] Chart with_columns(std::span<const std::size_t> columns) const;
};

Figures figures_across(const Grid::Line& line, std::size_t from);

/// True if a line above a header says whose each column is, and so is no title. `first` is the table's first column.
bool heads_columns(const Grid::Line& upper, const Grid::Line& below, std::size_t first);
/// Hides each heading that has a mark above it. A mark runs on over empty cells, as a merged one is saved.
void hide_marked_headings(const Grid::Line& upper, Grid::Line& header, std::size_t first);

/// The lines of each table that stands in a grid, one under another.
std::vector<std::vector<Grid::Line>> blocks_in(std::vector<Grid::Line> lines, Grid::Kind kind);

/// Tells the titles and the header from the rows.
Chart chart_of(std::vector<Grid::Line> lines, bool starts_with_header);

}  // namespace murphy
