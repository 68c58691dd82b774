#pragma once

#include "core/base/job.h"
#include "core/cluster/partition.h"

namespace beliefscope {

/// Evidential c-means (Masson and Denœux 2008). A set's centre is the mean of its clusters' prototypes, and
///
///     J = Σᵢ Σ_A |A|^α mᵢ(A)^β d²ᵢA + δ² Σᵢ mᵢ(∅)^β
struct Ecm {
    /// ∅ comes first.
    std::vector<ClassSet> sets;
    Matrix<double> prototypes;
    double alpha = 1;
    double beta = 2;
    double delta = 10;

    /// The masses that make J least for these prototypes.
    Matrix<double> massesAt(const Matrix<double>& points) const;
    /// Moves the prototypes to where they make J least for those masses. Returns J as it was before the move.
    double step(const Matrix<double>& points, const Job& job = {});
};

}  // namespace beliefscope
