#pragma once

#include "core/map/grid.h"

namespace beliefscope {

/// A closed line ends on its first point.
using Polyline = std::vector<Point>;

/// The lines where `values`, one for each cell of `grid`, cross `level`: marching squares, joined end to end.
std::vector<Polyline> traceContours(const Grid& grid, std::span<const float> values, double level);

/// About five round numbers that lie strictly between `low` and `high`.
std::vector<double> roundLevels(double low, double high);

}  // namespace beliefscope
