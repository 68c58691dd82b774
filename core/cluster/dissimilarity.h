#pragma once

#include <cmath>

#include "core/cluster/clustering.h"

namespace beliefscope {

/// Maps a dissimilarity D to φ = 1 − exp(−ln 20 · D²/d₀²). φ lies between 0 and 1, so a conflict can be fitted to it.
class DissimilarityTransform {
public:
    /// Sets d₀ to the given quantile of the dissimilarities.
    DissimilarityTransform(const Objects& objects, double quantile);

    double scale() const { return scale_; }
    double rate() const { return rate_; }
    double ofSquare(double squaredDistance) const { return 1 - std::exp(-rate_ * squaredDistance); }

private:
    double scale_;
    double rate_;
};

const Parameter& quantileParameter();

/// Returns up to `dimensions` coordinates for each object by classical multidimensional scaling. The axis with the most
/// variance comes first.
Matrix<double> classicalMds(const Matrix<float>& dissimilarities, int dimensions);

}  // namespace beliefscope
