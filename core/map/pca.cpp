#include "core/map/pca.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include "core/learn/product.h"

namespace beliefscope {
namespace {

constexpr Eigen::Index kSpareAxes = 10;

/// Finds the leading principal axes by subspace iteration. With thousands of features, the full covariance and its
/// eigenvectors would take many seconds.
Eigen::MatrixXf leadingAxes(const RowMajor<float>& centred, int count, const Job& job) {
    const Eigen::Index width = std::min(count + kSpareAxes, centred.cols());
    // With many axes only their span matters, so a few iterations are enough.
    const int iterations = count <= 2 ? 20 : 3;
    std::mt19937_64 random(0);
    std::normal_distribution<float> normal;
    Eigen::MatrixXf basis = Eigen::MatrixXf::NullaryExpr(centred.cols(), width, [&] { return normal(random); });
    for (int iteration = 0; iteration < iterations; ++iteration) {
        job.report({"Finding the principal components", static_cast<std::size_t>(iteration),
                    static_cast<std::size_t>(iterations)});
        const Factor<float> within(Factor<float>(basis).product(centred, job));
        const Eigen::MatrixXf stretched = within.product(centred.transpose(), job);
        basis = stretched.householderQr().householderQ() * Eigen::MatrixXf::Identity(centred.cols(), width);
    }
    const Eigen::MatrixXf within = Factor<float>(basis).product(centred, job);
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
    const RowMajor<float> centred = asEigen(fitted).rowwise() - asEigen(subspace.origin);
    const Eigen::MatrixXf axes = leadingAxes(centred, count, job);
    asEigen(subspace.axes) = axes.transpose();
    const float variance = centred.squaredNorm();
    return {std::move(subspace), variance > 0 ? Factor<float>(axes).product(centred, job).squaredNorm() / variance : 1};
}

Projection projectByPca(const Matrix<float>& values, const Rows& fitRows, const Job& job) {
    const PrincipalComponents components = principalComponents(values, fitRows, 2, job);
    return {components.subspace.projection().map(values), components.explained};
}

}  // namespace beliefscope
