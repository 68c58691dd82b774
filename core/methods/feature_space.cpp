#include "core/methods/feature_space.h"

#include <array>
#include <cmath>
#include <numeric>

#include "core/learn/product.h"

namespace beliefscope {

namespace {

/// Adds up `term(j)` for each j below `count`. Separate sums let the compiler use vector instructions.
double sumOf(std::size_t count, const auto& term) {
    std::array<double, 8> sums{};
    std::size_t j = 0;
    for (; j + sums.size() <= count; j += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += term(j + lane);
    }
    for (; j < count; ++j) sums[0] += term(j);
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

Matrix<float> normalisedIfWide(Matrix<float> features) {
    if (features.columns() < kManyFeatures) return features;
    for (std::size_t i = 0; i < features.rows(); ++i) {
        const std::span<float> row = features.row(i);
        const double squares = sumOf(row.size(), [&](std::size_t j) { return double{row[j]} * row[j]; });
        const double scale = squares > 0 ? 1 / std::sqrt(squares) : 1;
        for (float& value : row) value = static_cast<float>(value * scale);
    }
    return features;
}

Matrix<float> sketchOf(const SharedMatrix& features, const Rows& rows, const Job& job) {
    constexpr std::size_t kWidth = 256;
    if (features.columns() <= kWidth) return normalisedIfWide(features.select(rows));
    std::mt19937_64 random(0);
    Matrix<float> directions(features.columns(), kWidth);
    std::generate_n(directions.data(), directions.values().size(),
                    [&] { return random() % 2 == 0 ? 1.F / 16 : -1.F / 16; });
    const Factor<float> projection(asEigen(directions));
    Matrix<float> sketch(rows.size(), kWidth);
    parallelFor(rows.size(), kRowsInProduct, job, [&](Eigen::Index begin, Eigen::Index end) {
        const Matrix<float> some = normalisedIfWide(features.select(std::span(rows).subspan(begin, end - begin)));
        projection.addProduct(asEigen(some), asEigen(sketch).middleRows(begin, end - begin));
    });
    return sketch;
}

double distanceBetween(std::span<const float> one, std::span<const float> other) {
    return std::sqrt(sumOf(one.size(), [&](std::size_t j) { return std::pow(double{one[j]} - other[j], 2); }));
}

FeatureCentre::FeatureCentre(const SharedMatrix& features, std::span<const std::size_t> rows)
    : mean_(features.columns()) {
    for (const std::size_t row : rows) std::ranges::transform(mean_, features.row(row), mean_.begin(), std::plus());
    for (double& sum : mean_) sum /= static_cast<double>(std::max<std::size_t>(1, rows.size()));
}

double FeatureCentre::distanceOf(std::span<const float> features) const {
    return std::sqrt(1e-24 + sumOf(mean_.size(),
                                   [&](std::size_t j) { return (features[j] - mean_[j]) * (features[j] - mean_[j]); }));
}

double FeatureCentre::along(std::span<const float> direction, std::span<const float> features) const {
    return sumOf(mean_.size(), [&](std::size_t j) { return direction[j] * (features[j] - mean_[j]); });
}

}  // namespace beliefscope
