#pragma once

#include <optional>
#include <string>

#include "core/base/matrix.h"

namespace beliefscope {

/// A Gaussian mixture that has been fitted to some points.
struct Mixture {
    /// mclust's code for the volume, shape and orientation of the covariances. Each letter is E (equal), V (varying) or
    /// I (identity).
    std::string model;
    /// A row for each point, and a column for each component.
    Matrix<double> posteriors;
    double logLikelihood = 0;
    /// The BIC, 2 log L − parameters · log n. Larger is better.
    double bic = 0;
};

/// Returns the supported codes: EII, VII, EEI, VEI, VVI, EEE, EEV, VEV and VVV.
const std::vector<std::string>& covarianceModels();

/// Fits a mixture by EM, starting from the posteriors `start`. Point i is counted `counts[i]` times. Returns nothing if
/// a component collapses.
std::optional<Mixture> fitMixture(const Matrix<double>& points, const std::vector<double>& counts,
                                  const std::string& model, Matrix<double> start);

}  // namespace beliefscope
