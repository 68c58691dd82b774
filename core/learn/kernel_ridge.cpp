#include "core/learn/kernel_ridge.h"

#include "core/learn/whitening.h"

namespace beliefscope {
namespace {

constexpr Eigen::Index kMostLandmarks = 400;
/// It keeps the landmarks' kernel invertible when some of them coincide.
constexpr double kLandmarkJitter = 1e-3;

class LandmarkKernel {
public:
    explicit LandmarkKernel(const Matrix<float>& points)
        : centre_(asEigen(points).cast<double>().colwise().mean().cast<float>()) {
        const RowMajor<float> centred = asEigen(points).rowwise() - centre_;
        scale_ = 1 / std::max(1e-12F, 2 * centred.rowwise().squaredNorm().mean());
        const auto landmarks = centred.topRows(std::min(kMostLandmarks, centred.rows()));
        squares_ = landmarks.rowwise().squaredNorm();
        landmarks_ = Factor<float>(landmarks.transpose());
    }

    /// Returns the kernel between each point and each landmark.
    RowMajor<double> operator()(const Matrix<float>& points) const {
        const RowMajor<float> centred = asEigen(points).rowwise() - centre_;
        RowMajor<float> squares = -2 * landmarks_.product(centred);
        squares.rowwise() += squares_;
        squares.colwise() += centred.rowwise().squaredNorm();
        squares = (-scale_ * squares.array().max(0)).exp();
        return squares.cast<double>();
    }

private:
    Eigen::RowVectorXf centre_;
    float scale_ = 0;
    Eigen::RowVectorXf squares_;
    Factor<float> landmarks_;
};

Factor<double> inverseRootWithRidge(RowMajor<double> matrix, double ridge, const Job& job) {
    matrix.diagonal().array() += ridge;
    return inverseRootOf(std::move(matrix), job);
}

}  // namespace

KernelRidge::KernelRidge(const Matrix<float>& points, std::vector<double> targets, const Job& job) {
    const auto kernel = std::make_shared<const LandmarkKernel>(points);
    const RowMajor<double> toLandmarks = (*kernel)(points);
    const Eigen::Index count = toLandmarks.cols();
    const Factor<double> toFeatures = inverseRootWithRidge(toLandmarks.topRows(count), kLandmarkJitter, job);
    const RowMajor<double> features = toFeatures.product(toLandmarks, job);
    const Factor<double> toBasis = inverseRootWithRidge(gramOf(features, job), 1, job);
    // The hat matrix is basis · basisᵀ.
    const RowMajor<double> basis = toBasis.product(features, job);

    auto centred = asEigen(targets);
    centred.array() -= centred.mean();
    const Eigen::VectorXd weights = (centred * basis).transpose();
    for (Eigen::Index i = 0; i < basis.rows(); ++i) {
        const double leverage = basis.row(i).squaredNorm();
        leftOut_.push_back((basis.row(i).dot(weights) - leverage * centred[i]) / (1 - leverage));
    }

    const RowMajor<double> identity = RowMajor<double>::Identity(count, count);
    const Eigen::VectorXd ofLandmarks = toBasis.product(toFeatures.product(identity)) * weights;
    predict_ = [kernel, ofLandmarks](const Matrix<float>& others) {
        const Eigen::VectorXd values = (*kernel)(others)*ofLandmarks;
        return std::vector<double>(values.begin(), values.end());
    };
}

}  // namespace beliefscope
