#include "core/map/coverage.h"

#include <cmath>

namespace beliefscope {
namespace {

constexpr int kSide = 160;

}  // namespace

Coverage::Coverage(const Matrix<float>& points)
    : grid_{boundsOf(points, 0.001).scaled(1.5), kSide}, nearness_(kSide, kSide) {
    // The radius around a sample, in cells. It is larger when there are fewer samples.
    const double reach = std::clamp(500 / std::sqrt(static_cast<double>(points.rows())), 12.0, 26.0);
    std::vector<bool> isOccupied(grid_.cellCount());
    for (std::size_t i = 0; i < points.rows(); ++i) {
        if (const auto cell = grid_.cellAt(pointOf(points, i))) isOccupied[*cell] = true;
    }
    for (int cell = 0; cell < kSide * kSide; ++cell) {
        if (isOccupied[cell]) cover(cell % kSide, cell / kSide, reach);
    }
}

void Coverage::cover(int column, int row, double reach) {
    const auto cells = static_cast<int>(reach);
    for (int y = std::max(0, row - cells); y <= std::min(kSide - 1, row + cells); ++y) {
        for (int x = std::max(0, column - cells); x <= std::min(kSide - 1, column + cells); ++x) {
            const double distance = std::sqrt((x - column) * (x - column) + (y - row) * (y - row));
            const double inside = std::clamp(1.15 * (1 - distance / reach), 0.0, 1.0);
            nearness_(y, x) = std::max(nearness_(y, x), static_cast<float>(inside * inside * (3 - 2 * inside)));
        }
    }
}

float Coverage::at(Point point) const {
    const Point place = grid_.placeOf(point);
    if (!(place.x >= 0 && place.x < kSide - 1 && place.y >= 0 && place.y < kSide - 1)) return 0;
    const auto column = static_cast<std::size_t>(place.x);
    const auto row = static_cast<std::size_t>(place.y);
    const auto along = [&](std::size_t y) {
        return std::lerp(nearness_(y, column), nearness_(y, column + 1), place.x - std::floor(place.x));
    };
    return static_cast<float>(std::lerp(along(row), along(row + 1), place.y - std::floor(place.y)));
}

}  // namespace beliefscope
