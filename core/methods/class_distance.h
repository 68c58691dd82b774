#pragma once

#include <optional>

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace beliefscope {

struct DistanceOptions {
    /// Whether to shrink the covariance toward a multiple of the identity, by Ledoit and Wolf's rule. It then works
    /// even with fewer samples than features.
    bool shrinks = true;
    /// Whether to divide the distance to each class by √(that class's mean distance / the overall mean distance). A
    /// tight class then accepts fewer out-of-domain samples. The square root keeps the scales of the classes similar.
    bool scalesClasses = false;
};

/// The Mahalanobis distance (not squared) to the nearest class mean. The classes share one covariance.
class NearestClassDistance {
public:
    /// Fits the means and the covariance. Returns nothing if every sample equals its class mean.
    static std::optional<NearestClassDistance> fit(const Matrix<float>& features, const std::vector<int>& classes,
                                                   const DistanceOptions& options = {}, const Job& job = {});

    std::vector<double> operator()(const Matrix<float>& features) const { return distances_(features); }
    double cost() const { return cost_; }

private:
    std::function<std::vector<double>(const Matrix<float>&)> distances_;
    double cost_ = 0;
};

}  // namespace beliefscope
