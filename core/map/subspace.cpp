#include "core/map/subspace.h"

#include "core/base/error.h"
#include "core/learn/eigen.h"

namespace beliefscope {

LinearLayer Subspace::projection() const {
    LinearLayer layer{axes, std::vector<float>(axes.rows())};
    asEigen(layer.bias) = -asEigen(origin) * asEigen(axes).transpose();
    return layer;
}

LinearLayer Subspace::embedding() const {
    LinearLayer layer{Matrix<float>(axes.columns(), axes.rows()), origin};
    asEigen(layer.weights) = asEigen(axes).transpose();
    return layer;
}

std::vector<double> Subspace::distancesOf(const Matrix<float>& features) const {
    std::vector<double> distances(features.rows());
    for (std::size_t i = 0; i < features.rows(); ++i) {
        const Eigen::RowVectorXf offset = asEigen(features).row(static_cast<Eigen::Index>(i)) - asEigen(origin);
        distances[i] = (offset - offset * asEigen(axes).transpose() * asEigen(axes)).norm();
    }
    return distances;
}

Subspace planeThrough(const Matrix<float>& corners) {
    constexpr float kLeastSine = 1e-4F;
    const auto points = asEigen(corners);
    const Eigen::RowVectorXf across = (points.row(1) - points.row(0)).normalized();
    const Eigen::RowVectorXf toThird = points.row(2) - points.row(0);
    const Eigen::RowVectorXf up = toThird - toThird.dot(across) * across;
    if (across.isZero() || up.norm() <= kLeastSine * toThird.norm())
        throw InputError("The three points lie on one line, so they fix no plane. Choose others.");
    Subspace plane{{corners.row(0).begin(), corners.row(0).end()}, Matrix<float>(2, corners.columns())};
    asEigen(plane.axes) << across, up.normalized();
    return plane;
}

}  // namespace beliefscope
