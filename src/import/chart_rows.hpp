#pragma once

#include "event_columns.hpp"

namespace murphy {

/// What a chart's rows are made with, besides its own lines.
struct ChartSetting {
  const Grid* grid = nullptr;
  const Above* above = nullptr;
  std::string dice;  ///< from a Dice: line
  EventContext events;
};

/// The table that a chart in the usual shape makes, with the account of how it was read.
GridTable table_of(Chart& chart, const ChartSetting& setting, Faults& remarks);

}  // namespace murphy
