#include "core/learn/prototype_layer.h"

#include "core/learn/eigen.h"
#include "core/learn/k_means.h"

namespace beliefscope {

int PrototypeLayer::Prototype::mainClass() const {
    return std::ranges::max_element(memberships, {}, &Membership::share)->classIndex;
}

Matrix<double> PrototypeLayer::supports(const Matrix<float>& features) const {
    Matrix<double> result = squaredDistances(scaledBy(features.as<double>(), scales), scaledBy(positions, scales));
    for (std::size_t row = 0; row < result.rows(); ++row) {
        for (std::size_t i = 0; i < prototypes.size(); ++i)
            result(row, i) = prototypes[i].strength * std::exp(-prototypes[i].sharpness * result(row, i));
    }
    return result;
}

std::vector<double> PrototypeLayer::weights(std::span<const double> supports) const {
    std::vector<double> sums(classCount);
    for (std::size_t i = 0; i < prototypes.size(); ++i) {
        const double odds = supports[i] / (1 - supports[i]);
        for (const auto [k, share] : prototypes[i].memberships) sums[k] += std::log1p(share * odds);
    }
    return sums;
}

Matrix<float> PrototypeLayer::logits(const Matrix<float>& features) const {
    const Matrix<double> all = supports(features);
    Matrix<float> result(all.rows(), classCount);
    for (std::size_t row = 0; row < all.rows(); ++row)
        std::ranges::copy(weights(all.row(row)), result.row(row).begin());
    return result;
}

Matrix<double> scaledBy(Matrix<double> points, const std::vector<double>& scales) {
    asEigen(points).array().rowwise() *= asEigen(scales).array();
    return points;
}

std::vector<double> standardScales(const Matrix<double>& points) {
    const Eigen::RowVectorXd mean = asEigen(points).colwise().mean();
    std::vector<double> scales(points.columns());
    asEigen(scales) = (asEigen(points).rowwise() - mean).array().square().colwise().mean().sqrt();
    for (Eigen::Index j = 0; j < mean.size(); ++j) scales[j] = scales[j] > 1e-9 * std::abs(mean[j]) ? 1 / scales[j] : 1;
    return scales;
}

}  // namespace beliefscope
