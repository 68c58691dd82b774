#pragma once

#include "core/map/grid.h"

namespace beliefscope {

/// The corners of the convex hull, anticlockwise. Points on one line give its two ends.
std::vector<Point> convexHull(std::vector<Point> points);

}  // namespace beliefscope
