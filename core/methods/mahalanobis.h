#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace beliefscope {

/// The Mahalanobis distance (not squared) to the nearest class mean. The classes share one covariance, shrunk toward
/// a multiple of the identity by Ledoit and Wolf's rule, so it serves with fewer samples than features.
class NearestClassDistance {
public:
    /// Nothing where no sample differs from its class mean.
    static std::optional<NearestClassDistance> fit(const Matrix<float>& features, const std::vector<int>& classes,
                                                   const Job& job = {});

    std::vector<double> operator()(const Matrix<float>& features) const;

private:
    struct Model;
    std::shared_ptr<const Model> model_;
};

}  // namespace beliefscope
