#include "core/map/grid.h"

#include <cmath>

#include "core/base/statistics.h"

namespace beliefscope {
namespace {

std::pair<double, double> extent(const Matrix<float>& points, std::size_t axis, double outliers) {
    if (points.empty()) return {-1, 1};
    std::vector<double> values(points.rows());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = points(i, axis);
    std::sort(values.begin(), values.end());
    const double low = quantileOfSorted(values, outliers);
    const double high = quantileOfSorted(values, 1 - outliers);
    return high > low ? std::pair(low, high) : std::pair(low - 1, high + 1);
}

}  // namespace

Bounds Bounds::scaled(double factor) const {
    const Point margin{width() * (factor - 1) / 2, height() * (factor - 1) / 2};
    return {{low.x - margin.x, low.y - margin.y}, {high.x + margin.x, high.y + margin.y}};
}

Bounds boundsOf(const Matrix<float>& points, double outliers) {
    const auto [left, right] = extent(points, 0, outliers);
    const auto [bottom, top] = extent(points, 1, outliers);
    return {{left, bottom}, {right, top}};
}

Point Grid::at(double column, double row) const {
    return {bounds.low.x + (column + 0.5) * bounds.width() / side, bounds.low.y + (row + 0.5) * bounds.height() / side};
}

Point Grid::placeOf(Point point) const {
    return {(point.x - bounds.low.x) / bounds.width() * side - 0.5,
            (point.y - bounds.low.y) / bounds.height() * side - 0.5};
}

Point Grid::centreOf(std::size_t cell) const {
    const std::size_t row = cell / side;
    return at(static_cast<double>(cell % side), static_cast<double>(row));
}

std::optional<std::size_t> Grid::cellAt(Point point) const {
    const Point place = placeOf(point);
    const double column = place.x + 0.5;
    const double row = place.y + 0.5;
    if (!(column >= 0 && column < side && row >= 0 && row < side)) return std::nullopt;
    return static_cast<std::size_t>(row) * side + static_cast<std::size_t>(column);
}

Matrix<float> Grid::centres(std::size_t begin, std::size_t end) const {
    Matrix<float> points(end - begin, 2);
    for (std::size_t cell = begin; cell < end; ++cell) setPoint(points, cell - begin, centreOf(cell));
    return points;
}

}  // namespace beliefscope
