#pragma once

#include "core/base/matrix.h"
#include "core/base/rows.h"

namespace beliefscope {

/// From so many on, features are compared by their direction alone.
inline constexpr std::size_t kManyFeatures = 16;

/// f/‖f‖ where there are many features, and otherwise f.
Matrix<float> comparable(Matrix<float> features);

/// The mean μ of some samples' features.
class FeatureCentre {
public:
    FeatureCentre() = default;
    FeatureCentre(const Matrix<float>& features, std::span<const std::size_t> rows);

    /// ‖f − μ‖, kept just above 0 so that it can divide.
    double distanceOf(std::span<const float> features) const;
    /// w · (f − μ)
    double along(std::span<const float> direction, std::span<const float> features) const;

private:
    std::vector<double> mean_;
};

}  // namespace beliefscope
