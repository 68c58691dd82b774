#pragma once

#include "core/base/job.h"
#include "core/cluster/partition.h"

namespace beliefscope {

/// Evidential c-means (Masson and Denœux 2008). A set's centre is the mean of its clusters' prototypes, and
///
///     J = Σᵢ Σ_A |A|^α mᵢ(A)^β d²ᵢA + δ² Σᵢ mᵢ(∅)^β
struct Ecm {
    /// The focal sets. The first must be ∅.
    std::vector<ClassSet> sets;
    Matrix<double> prototypes;
    double alpha = 1;
    double beta = 2;
    double delta = 10;

    /// Returns the masses that minimise J for the current prototypes.
    Matrix<double> massesAt(const Matrix<double>& points) const;
    /// Runs one iteration: computes the masses, then moves the prototypes to minimise J. Returns J before the move.
    double step(const Matrix<double>& points, const Job& job = {});
};

}  // namespace beliefscope
