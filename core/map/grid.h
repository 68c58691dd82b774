#pragma once

#include <optional>

#include "core/base/matrix.h"

namespace beliefscope {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

// These helpers work on N×2 matrices, with one point per row.
inline Point pointOf(const Matrix<float>& points, std::size_t row) {
    return {points(row, 0), points(row, 1)};
}

inline void setPoint(Matrix<float>& points, std::size_t row, Point point) {
    points(row, 0) = static_cast<float>(point.x);
    points(row, 1) = static_cast<float>(point.y);
}

inline Matrix<float> asRow(Point point) {
    return {1, 2, {static_cast<float>(point.x), static_cast<float>(point.y)}};
}

struct Bounds {
    Point low;
    Point high;

    double width() const { return high.x - low.x; }
    double height() const { return high.y - low.y; }
    Point centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
    bool contains(Point point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
    /// Returns these bounds scaled about their centre.
    Bounds scaled(double factor) const;

    bool operator==(const Bounds&) const = default;
};

/// Returns the box around N×2 `points`, leaving out the share `outliers` at each side. Its width and height are never
/// 0.
Bounds boundsOf(const Matrix<float>& points, double outliers);

/// A grid of `side` × `side` cells that tile `bounds`. The cells are numbered row by row, from the lowest y.
struct Grid {
    Bounds bounds;
    int side = 0;

    std::size_t cellCount() const { return static_cast<std::size_t>(side) * side; }
    /// Converts grid coordinates to a point. Whole numbers give the centres of cells.
    Point at(double column, double row) const;
    /// Converts a point to grid coordinates (column, row). It is the inverse of `at`.
    Point placeOf(Point point) const;
    Point centreOf(std::size_t cell) const;
    std::optional<std::size_t> cellAt(Point point) const;
    /// Returns the centres of the cells in [begin, end), one per row.
    Matrix<float> centres(std::size_t begin, std::size_t end) const;
    Matrix<float> centres() const { return centres(0, cellCount()); }
};

}  // namespace beliefscope
