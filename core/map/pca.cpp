#include "core/map/pca.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

constexpr Eigen::Index kSpareAxes = 10;

/// Finds the leading principal axes by subspace iteration. With thousands of features, the full covariance and its
/// eigenvectors would take many seconds.
Eigen::MatrixXf leadingAxes(const Eigen::MatrixXf& centred, int count, const Job& job) {
    const Eigen::Index width = std::min(count + kSpareAxes, centred.cols());
    // With many axes only their span matters, so a few iterations are enough.
    const int iterations = count <= 2 ? 20 : 3;
    std::mt19937_64 random(0);
    std::normal_distribution<float> normal;
    Eigen::MatrixXf basis = Eigen::MatrixXf::NullaryExpr(centred.cols(), width, [&] { return normal(random); });
    for (int iteration = 0; iteration < iterations; ++iteration) {
        job.throwIfStopped();
        const Eigen::MatrixXf stretched = centred.transpose() * (centred * basis);
        basis = stretched.householderQr().householderQ() * Eigen::MatrixXf::Identity(centred.cols(), width);
    }
    const Eigen::MatrixXf within = centred * basis;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(within.transpose() * within);

    Eigen::MatrixXf axes = Eigen::MatrixXf::Zero(centred.cols(), count);
    for (Eigen::Index i = 0; i < std::min<Eigen::Index>(count, width); ++i) {
        axes.col(i) = basis * solver.eigenvectors().col(width - 1 - i);
        // An axis's sign is arbitrary; fixing it keeps the map from flipping as samples arrive.
        if (axes.col(i).maxCoeff() < -axes.col(i).minCoeff()) axes.col(i) *= -1;
    }
    return axes;
}

}  // namespace

PrincipalComponents principalComponents(const Matrix<float>& values, const Rows& fitRows, int count, const Job& job) {
    const Matrix<float> fitted = values.select(subsample(kMostPcaRows, fitRows));
    Subspace subspace{std::vector<float>(values.columns()), Matrix<float>(count, values.columns())};
    asEigen(subspace.origin) = asEigen(fitted).colwise().mean();
    const Eigen::MatrixXf centred = asEigen(fitted).rowwise() - asEigen(subspace.origin);
    const Eigen::MatrixXf axes = leadingAxes(centred, count, job);
    asEigen(subspace.axes) = axes.transpose();
    const float variance = centred.squaredNorm();
    return {std::move(subspace), variance > 0 ? (centred * axes).squaredNorm() / variance : 1};
}

Projection projectByPca(const Matrix<float>& values, const Rows& fitRows, const Job& job) {
    const PrincipalComponents components = principalComponents(values, fitRows, 2, job);
    return {components.subspace.projection().map(values), components.explained};
}

}  // namespace beliefscope
