#include <algorithm>

#include "grid.hpp"

namespace murphy {

const std::string& Grid::Line::operator[](std::size_t column) const {
  static const std::string empty;
  return column < cells.size() ? cells[column] : empty;
}

const std::string& Grid::Line::shown(std::size_t column) const {
  return column < formatted.size() && !formatted[column].empty() ? formatted[column] : (*this)[column];
}

std::size_t Grid::Line::filled() const {
  return cells.size() - static_cast<std::size_t>(std::ranges::count_if(cells, &std::string::empty));
}

bool Grid::Line::hides_all() const {
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (!cells[column].empty() && !hides(column)) return false;
  }
  return !hidden.empty();
}

void Grid::Line::hide(std::size_t column) {
  hidden.resize(std::max(hidden.size(), column + 1));
  hidden[column] = true;
}

void Grid::Line::append(const Line& other, std::size_t column) {
  if (other.hides(column)) hide(cells.size());
  if (column < other.spots.size()) {
    spots.resize(cells.size(), {offset});
    spots.push_back(other.spots[column]);
  }
  if (column < other.formatted.size()) {
    formatted.resize(cells.size());
    formatted.push_back(other.formatted[column]);
  }
  cells.push_back(other[column]);
}

void Grid::Line::erase(std::size_t column) {
  const auto from = [&](auto& items) {
    if (column < items.size()) items.erase(items.begin() + static_cast<std::ptrdiff_t>(column));
  };
  from(cells);
  from(hidden);
  from(spots);
  from(formatted);
}

Grid::Spot Grid::Line::spot_of(std::size_t column) const {
  return column < spots.size() ? spots[column] : Spot{offset};
}

void Grid::Line::find_spots(std::string_view written) {
  constexpr std::size_t widest_gap = 1'000;
  spots.reserve(cells.size());
  std::size_t at = 0;
  for (const std::string_view cell : cells) {
    // What comes after one of these may have been spelt otherwise.
    const std::string_view start = cell.substr(0, cell.find_first_of("\"|&<\n"));
    const std::size_t gap = written.substr(at, widest_gap + start.size()).find(start);
    if (gap != std::string_view::npos) at += gap;
    spots.push_back({offset + at});
    at = std::min(at + cell.size(), written.size());
  }
}

std::string Grid::Spot::name() const {
  constexpr std::uint32_t letters = 26;
  std::string name = row > 0 ? std::to_string(row) : "";
  for (std::uint32_t rest = column; rest > 0; rest = (rest - 1) / letters)
    name.insert(0, 1, static_cast<char>('A' + ((rest - 1) % letters)));
  return name;
}

}  // namespace murphy
