#pragma once

#include "core/map/grid.h"

namespace beliefscope {

/// How near each point of a plane is to some sample: 1 among them, falling to 0 away from them.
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
