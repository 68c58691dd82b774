#pragma once

#include "core/map/grid.h"

namespace beliefscope {

/// A sequence of points. A closed line repeats its first point at the end.
using Polyline = std::vector<Point>;

/// Returns the lines where `values`, one for each cell of `grid`, cross `level`. It uses marching squares, and joins
/// the segments end to end.
std::vector<Polyline> traceContours(const Grid& grid, std::span<const float> values, double level);

/// Returns about five round numbers that lie strictly between `low` and `high`.
std::vector<double> roundLevels(double low, double high);

}  // namespace beliefscope
