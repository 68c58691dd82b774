#pragma once

#include <optional>
#include <span>

#include "core/base/image.h"
#include "core/base/matrix.h"
#include "core/map/grid.h"

namespace beliefscope {

// A place in an image is a Point in shares of its width and height, from the top left corner.

inline constexpr Bounds kWholeImage{{0, 0}, {1, 1}};

/// Values for each cell of a grid that lies over an area of an image.
struct PlaceGrid {
    Bounds area = kWholeImage;
    Size size;
    /// A row for each cell, in reading order.
    Matrix<float> values;
    /// How far above and to the left of a cell's centre its values belong, in cells. Padded convolutions lean that way.
    double lean = 0;

    bool empty() const { return values.empty(); }
    Point centreOf(std::size_t cell) const;
    std::optional<std::size_t> cellAt(Point place) const;
    /// Adds `weight` times the bicubic interpolation of the values at a place to `sums`.
    void addAt(Point place, float weight, std::span<float> sums) const;
    /// Returns the values on another grid. They are NaN outside this one's area.
    PlaceGrid resampled(const Bounds& other, Size otherSize) const;
    /// Returns the centre of the cell with the largest value. The grid must have one value for each cell.
    Point peak() const;
};

/// Joins the grids of overlapping crops into one over the whole image. Each crop counts most at its centre.
class Mosaic {
public:
    void add(const PlaceGrid& crop);
    /// It is empty if nothing was added.
    PlaceGrid joined() &&;

private:
    PlaceGrid sums_;
    std::vector<float> weights_;
};

}  // namespace beliefscope
