#pragma once

#include "core/learn/perceptron.h"

namespace beliefscope {

/// An affine subspace of feature space. With two axes, it is a plane.
struct Subspace {
    std::vector<float> origin;
    /// The orthonormal axes, one per row.
    Matrix<float> axes;

    /// Returns the layer that maps features to the coordinates of the nearest point in the subspace.
    LinearLayer projection() const;
    /// Returns the layer that maps coordinates back to features.
    LinearLayer embedding() const;
    /// Returns the distance of each row of `features` from the subspace.
    std::vector<double> distancesOf(const Matrix<float>& features) const;
};

/// Returns the plane through the three rows of `corners`. Its origin is the first row, and its first axis points to the
/// second. Throws InputError if they lie on one line.
Subspace planeThrough(const Matrix<float>& corners);

}  // namespace beliefscope
