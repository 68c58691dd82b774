#pragma once

#include "core/map/grid.h"

namespace beliefscope {

/// Measures how close each point of a plane is to the samples. The value is 1 among them, and falls to 0 away from
/// them.
class Coverage {
public:
    /// `points` is N×2.
    explicit Coverage(const Matrix<float>& points);
    float at(Point point) const;

private:
    void cover(int column, int row, double reach);

    Grid grid_;
    Matrix<float> nearness_;
};

}  // namespace beliefscope
