#include "core/map/pca.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include "core/base/eigen.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostFitRows = 5000;
constexpr Eigen::Index kSubspace = 12;
constexpr int kIterations = 20;

/// Subspace iteration: with thousands of features, the full covariance and its eigenvectors would take many seconds.
Eigen::MatrixXf leadingAxes(const Eigen::MatrixXf& centred, const Job& job) {
    const Eigen::Index width = std::min(kSubspace, centred.cols());
    std::mt19937_64 random(0);
    std::normal_distribution<float> normal;
    Eigen::MatrixXf basis = Eigen::MatrixXf::NullaryExpr(centred.cols(), width, [&] { return normal(random); });
    for (int iteration = 0; iteration < kIterations; ++iteration) {
        job.throwIfStopped();
        const Eigen::MatrixXf stretched = centred.transpose() * (centred * basis);
        basis = stretched.householderQr().householderQ() * Eigen::MatrixXf::Identity(centred.cols(), width);
    }
    const Eigen::MatrixXf within = centred * basis;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(within.transpose() * within);

    Eigen::MatrixXf axes = Eigen::MatrixXf::Zero(centred.cols(), 2);
    for (Eigen::Index i = 0; i < std::min<Eigen::Index>(2, width); ++i) {
        axes.col(i) = basis * solver.eigenvectors().col(width - 1 - i);
        // An axis's sign is arbitrary; fixing it keeps the map from flipping as samples arrive.
        if (axes.col(i).maxCoeff() < -axes.col(i).minCoeff()) axes.col(i) *= -1;
    }
    return axes;
}

}  // namespace

Projection projectByPca(const Matrix<float>& values, const Rows& fitRows, const Job& job) {
    Rows rows = shuffled(fitRows, 0);
    rows.resize(std::min(rows.size(), kMostFitRows));
    const Matrix<float> fitted = values.select(rows);
    const Eigen::RowVectorXf mean = asEigen(fitted).colwise().mean();
    const Eigen::MatrixXf centred = asEigen(fitted).rowwise() - mean;
    const Eigen::MatrixXf axes = leadingAxes(centred, job);

    Projection projection{Matrix<float>(values.rows(), 2)};
    asEigen(projection.positions) = (asEigen(values) * axes).rowwise() - mean * axes;
    const float variance = centred.squaredNorm();
    projection.explained = variance > 0 ? (centred * axes).squaredNorm() / variance : 1;
    return projection;
}

}  // namespace beliefscope
