#pragma once

#include "core/base/outputs.h"

namespace beliefscope {

/// A flat part of feature space: a plane, where it has two axes.
struct Subspace {
    std::vector<float> origin;
    /// One a row, at right angles and of length 1.
    Matrix<float> axes;

    /// From features to the coordinates of the nearest point in it.
    LinearLayer projection() const;
    /// From coordinates to features.
    LinearLayer embedding() const;
    /// How far each row of `features` lies from it.
    std::vector<double> distancesOf(const Matrix<float>& features) const;
};

/// Its origin is the first of the three rows, and its first axis points to the second. Throws InputError where they
/// lie on one line.
Subspace planeThrough(const Matrix<float>& corners);

}  // namespace beliefscope
