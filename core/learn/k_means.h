#pragma once

#include <cstdint>

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace beliefscope {

struct KMeans {
    Matrix<double> centres;
    /// The mean squared distance from a point to its nearest centre.
    double spread = 0;
};

/// Returns the best of `trials` runs from k-means++ starts, on up to 10,000 of the points. If there are fewer distinct
/// points than centres, some centres coincide.
KMeans kMeans(const Matrix<double>& points, int count, std::uint64_t seed, int trials = 1, const Job& job = {});

/// Returns the index of the nearest centre for each point.
std::vector<int> nearestCentres(const Matrix<double>& points, const Matrix<double>& centres);

/// Returns the squared distance from each row of `some` to each row of `others`.
Matrix<double> squaredDistances(const Matrix<double>& some, const Matrix<double>& others);

}  // namespace beliefscope
