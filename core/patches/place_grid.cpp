#include "core/patches/place_grid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace beliefscope {
namespace {

/// Keys's cubic kernel, at a distance of up to two cells.
float cubicWeight(double distance) {
    constexpr double kSharpness = -0.75;
    const double d = std::abs(distance);
    return static_cast<float>(d <= 1 ? ((kSharpness + 2) * d - kSharpness - 3) * d * d + 1
                                     : kSharpness * (((d - 5) * d + 8) * d - 4));
}

Point sharesIn(const Bounds& area, Point place) {
    return {(place.x - area.low.x) / area.width(), (place.y - area.low.y) / area.height()};
}

}  // namespace

Point PlaceGrid::centreOf(std::size_t cell) const {
    const auto [row, column] = std::div(static_cast<int>(cell), size.width);
    return {area.low.x + area.width() * (column + 0.5) / size.width,
            area.low.y + area.height() * (row + 0.5) / size.height};
}

std::optional<std::size_t> PlaceGrid::cellAt(Point place) const {
    const auto [x, y] = sharesIn(area, place);
    if (x < 0 || y < 0 || x >= 1 || y >= 1) return std::nullopt;
    return static_cast<std::size_t>(y * size.height) * size.width + static_cast<std::size_t>(x * size.width);
}

void PlaceGrid::addAt(Point place, float weight, std::span<float> sums) const {
    const Point shares = sharesIn(area, place);
    const double x = shares.x * size.width - 0.5 + lean;
    const double y = shares.y * size.height - 0.5 + lean;
    const int left = static_cast<int>(std::floor(x)) - 1;
    const int top = static_cast<int>(std::floor(y)) - 1;
    for (int row = top; row < top + 4; ++row) {
        const auto first = static_cast<std::size_t>(std::clamp(row, 0, size.height - 1)) * size.width;
        for (int column = left; column < left + 4; ++column) {
            const float share = weight * cubicWeight(y - row) * cubicWeight(x - column);
            const auto cell = values.row(first + std::clamp(column, 0, size.width - 1));
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += share * cell[i];
        }
    }
}

PlaceGrid PlaceGrid::resampled(const Bounds& other, Size otherSize) const {
    PlaceGrid result{
        other, otherSize, {static_cast<std::size_t>(otherSize.height) * otherSize.width, values.columns()}};
    for (std::size_t cell = 0; cell < result.values.rows(); ++cell) {
        const Point place = result.centreOf(cell);
        if (!cellAt(place)) std::ranges::fill(result.values.row(cell), std::numeric_limits<float>::quiet_NaN());
        addAt(place, 1, result.values.row(cell));
    }
    return result;
}

Point PlaceGrid::peak() const {
    const auto& all = values.values();
    const auto known = [](float value) { return std::isnan(value) ? std::numeric_limits<float>::lowest() : value; };
    return centreOf(std::ranges::max_element(all, {}, known) - all.begin());
}

void Mosaic::add(const PlaceGrid& crop) {
    if (weights_.empty()) {
        sums_.size = {static_cast<int>(std::lround(crop.size.height / crop.area.height())),
                      static_cast<int>(std::lround(crop.size.width / crop.area.width()))};
        weights_.resize(static_cast<std::size_t>(sums_.size.height) * sums_.size.width);
        sums_.values = Matrix<float>(weights_.size(), crop.values.columns());
    }
    const auto [height, width] = sums_.size;
    for (int row = static_cast<int>(crop.area.low.y * height);
         row < std::min<double>(height, crop.area.high.y * height); ++row) {
        for (int column = static_cast<int>(crop.area.low.x * width);
             column < std::min<double>(width, crop.area.high.x * width); ++column) {
            const std::size_t cell = static_cast<std::size_t>(row) * width + column;
            const Point place = sums_.centreOf(cell);
            const auto [x, y] = sharesIn(crop.area, place);
            const auto weight =
                static_cast<float>(std::max(1e-3, std::min(x, 1 - x)) * std::max(1e-3, std::min(y, 1 - y)));
            crop.addAt(place, weight, sums_.values.row(cell));
            weights_[cell] += weight;
        }
    }
}

PlaceGrid Mosaic::joined() && {
    for (std::size_t cell = 0; cell < weights_.size(); ++cell) {
        for (float& value : sums_.values.row(cell)) value /= weights_[cell];
    }
    return std::move(sums_);
}

}  // namespace beliefscope
