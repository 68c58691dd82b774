#pragma once

#include "core/map/grid.h"

namespace beliefscope {

/// Returns the corners of the convex hull, anticlockwise. For collinear points, it returns the two ends.
std::vector<Point> convexHull(std::vector<Point> points);

}  // namespace beliefscope
