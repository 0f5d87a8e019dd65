#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "grid.hpp"
#include "text_line.hpp"

/// The lines above a table that say how it is read or used, such as "Dice: d6" and "When: each turn".
namespace murphy {

/// Nothing unless the line starts with a setting's name and a colon, in bold or not.
std::optional<Setting> setting_in(std::string_view line, std::size_t offset);

/// Makes it an event table, if any is for events. `Told` reads the others.
void apply_settings(const Settings& settings, ImportedTable& table);
Fault stray_setting(const Setting& setting, Severity severity);

/// Some lines of a file, without the settings among them. Those are for its first table.
template <class Line>
struct FilePart {
  Settings settings;
  std::vector<Line> lines;
  std::size_t titles = 0;  ///< the lines that stood above a setting, and so are no rows
};

// Each cuts a file where settings start a table. One with no table under it is a fault.
std::vector<FilePart<Grid::Line>> parts_by_settings(std::vector<Grid::Line> lines, Faults& faults);
std::vector<FilePart<TextLine>> parts_by_settings(std::vector<TextLine> lines, Faults& faults);

}  // namespace murphy
