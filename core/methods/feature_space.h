#pragma once

#include "core/base/job.h"
#include "core/base/rows.h"
#include "core/base/shared_rows.h"

namespace beliefscope {

/// With at least this many features, feature vectors are compared by their direction alone.
inline constexpr std::size_t kManyFeatures = 16;

/// Normalises each row to f/‖f‖ if there are at least `kManyFeatures` features. Otherwise the rows are unchanged.
Matrix<float> normalisedIfWide(Matrix<float> features);

/// Returns `normalisedIfWide` of these rows. More than 256 features are projected onto that many random directions,
/// which keeps each distance to within a few percent.
Matrix<float> sketchOf(const SharedMatrix& features, const Rows& rows, const Job& job = {});

double distanceBetween(std::span<const float> one, std::span<const float> other);

/// The mean μ of some samples' features.
class FeatureCentre {
public:
    FeatureCentre() = default;
    FeatureCentre(const SharedMatrix& features, std::span<const std::size_t> rows);

    /// Returns ‖f − μ‖. The result is never exactly 0, so it is safe to divide by.
    double distanceOf(std::span<const float> features) const;
    /// Returns w · (f − μ) for the direction w.
    double along(std::span<const float> direction, std::span<const float> features) const;
    const std::vector<double>& mean() const { return mean_; }

private:
    std::vector<double> mean_;
};

}  // namespace beliefscope
