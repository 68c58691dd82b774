#pragma once

#include <cmath>

#include "core/cluster/clustering.h"

namespace beliefscope {

/// φ = 1 − exp(−ln 20 · D²/d₀²): a dissimilarity D as a number from 0 to 1, which a conflict can match.
class Unlikeness {
public:
    /// d₀ is that quantile of the dissimilarities.
    Unlikeness(const Objects& objects, double quantile);

    double scale() const { return scale_; }
    double rate() const { return rate_; }
    double ofSquare(double squaredDistance) const { return 1 - std::exp(-rate_ * squaredDistance); }

private:
    double scale_;
    double rate_;
};

const Parameter& quantileParameter();

/// Classical multidimensional scaling: up to `dimensions` coordinates for each object, the widest first.
Matrix<double> pointsFor(const Matrix<float>& dissimilarities, int dimensions);

}  // namespace beliefscope
