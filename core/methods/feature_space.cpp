#include "core/methods/feature_space.h"

#include <cmath>

namespace beliefscope {

Matrix<float> normalisedIfWide(Matrix<float> features) {
    if (features.columns() < kManyFeatures) return features;
    for (std::size_t i = 0; i < features.rows(); ++i) {
        double squares = 0;
        for (const double value : features.row(i)) squares += value * value;
        if (squares == 0) continue;
        const double norm = std::sqrt(squares);
        for (float& value : features.row(i)) value = static_cast<float>(value / norm);
    }
    return features;
}

FeatureCentre::FeatureCentre(const SharedMatrix& features, std::span<const std::size_t> rows)
    : mean_(features.columns()) {
    for (const std::size_t row : rows) std::ranges::transform(mean_, features.row(row), mean_.begin(), std::plus());
    for (double& sum : mean_) sum /= static_cast<double>(std::max<std::size_t>(1, rows.size()));
}

double FeatureCentre::distanceOf(std::span<const float> features) const {
    double squares = 1e-24;
    for (std::size_t j = 0; j < mean_.size(); ++j) squares += (features[j] - mean_[j]) * (features[j] - mean_[j]);
    return std::sqrt(squares);
}

double FeatureCentre::along(std::span<const float> direction, std::span<const float> features) const {
    double sum = 0;
    for (std::size_t j = 0; j < mean_.size(); ++j) sum += direction[j] * (features[j] - mean_[j]);
    return sum;
}

}  // namespace beliefscope
