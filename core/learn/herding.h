#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/base/rows.h"

namespace beliefscope {

/// Uncertainty herding (Bae, Oliveira and Sutherland, 2025). It adds, one at a time, the point x that maximises
///
///     Σₙ wₙ · max(0, k(xₙ, x) − max over labelled s of k(xₙ, s)),     k = exp(−‖u − u′‖²/σ²)
///
/// σ is the least distance between labelled points, and at least 0.03. With fewer than two of them, it is the median
/// distance. A wide kernel picks typical points, and a narrow one picks those of the largest weight w.
///
/// Returns the rows of up to `count` of the `points`, the best first. It takes memory for each pair of points.
Rows herd(const Matrix<float>& points, const std::vector<float>& weights, const Matrix<float>& labelled,
          std::size_t count, const Job& job = {});

}  // namespace beliefscope
