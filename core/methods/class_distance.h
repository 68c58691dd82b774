#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace beliefscope {

struct DistanceOptions {
    /// Toward a multiple of the identity by Ledoit and Wolf's rule, so that it serves with fewer samples than features.
    bool shrinks = true;
    /// Each class's distance is divided by the root of its own mean distance, as a share of all classes'. A tight class
    /// then gives less room to strangers, yet the classes still share most of their scale.
    bool scalesClasses = false;
};

/// The Mahalanobis distance (not squared) to the nearest class mean. The classes share one covariance.
class NearestClassDistance {
public:
    /// Nothing where no sample differs from its class mean.
    static std::optional<NearestClassDistance> fit(const Matrix<float>& features, const std::vector<int>& classes,
                                                   const DistanceOptions& options = {}, const Job& job = {});

    std::vector<double> operator()(const Matrix<float>& features) const;
    double cost() const;

private:
    struct Model;
    std::shared_ptr<const Model> model_;
};

}  // namespace beliefscope
