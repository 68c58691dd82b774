#pragma once

#include <optional>

#include "core/base/matrix.h"

namespace beliefscope {

struct Point {
    double x = 0;
    double y = 0;
};

struct Bounds {
    Point low;
    Point high;

    double width() const { return high.x - low.x; }
    double height() const { return high.y - low.y; }
    /// About the same centre.
    Bounds scaled(double factor) const;
};

/// The box around N×2 `points`, leaving out the share `outliers` at each side. It is never flat.
Bounds boundsOf(const Matrix<float>& points, double outliers);

/// A square number of cells that tile `bounds`, numbered row by row from the lowest y.
struct Grid {
    Bounds bounds;
    int side = 0;

    std::size_t cellCount() const { return static_cast<std::size_t>(side) * side; }
    /// Whole numbers give the centres of cells.
    Point at(double column, double row) const;
    Point centreOf(std::size_t cell) const;
    std::optional<std::size_t> cellAt(Point point) const;
    /// cellCount × 2
    Matrix<float> centres() const;
};

}  // namespace beliefscope
