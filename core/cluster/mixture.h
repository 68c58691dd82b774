#pragma once

#include <optional>
#include <string>

#include "core/base/matrix.h"

namespace beliefscope {

/// A Gaussian mixture that has been fitted to some points.
struct Mixture {
    /// mclust's letters for the volume, shape and orientation of the covariances: Equal, Varying, or the Identity.
    std::string model;
    /// A row for each point, and a column for each component.
    Matrix<double> posteriors;
    double logLikelihood = 0;
    /// 2 log L − parameters · log n; the larger, the better.
    double bic = 0;
};

/// EII, VII, EEI, VEI, VVI, EEE, EEV, VEV and VVV.
const std::vector<std::string>& covarianceModels();

/// EM from the posteriors `start`, with each point counted as often as `counts` says. Nothing where a component
/// collapses.
std::optional<Mixture> fitMixture(const Matrix<double>& points, const std::vector<double>& counts,
                                  const std::string& model, Matrix<double> start);

}  // namespace beliefscope
