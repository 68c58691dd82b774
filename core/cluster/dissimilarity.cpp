#include "core/cluster/dissimilarity.h"

#include <Eigen/Eigenvalues>

#include <random>

#include "core/base/statistics.h"
#include "core/cluster/pairs.h"
#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

double scaleAt(const Objects& objects, double quantile) {
    std::vector<double> distances;
    for (const auto& [i, j] : somePairs(objects.size(), 100'000))
        distances.push_back(std::sqrt(objects.squaredDistance(i, j)));
    std::ranges::sort(distances);
    const double scale = quantileOfSorted(distances, quantile);
    if (scale > 0) return scale;
    const auto least = std::ranges::upper_bound(distances, 0.0);
    return least == distances.end() ? 1 : *least;
}

void makeOrthonormal(Eigen::MatrixXd& axes) {
    for (Eigen::Index a = 0; a < axes.cols(); ++a) {
        // Gram–Schmidt runs twice, because one pass does not make a nearly dependent axis orthogonal.
        for (int pass = 0; pass < 2; ++pass) {
            axes.col(a) -= axes.leftCols(a) * (axes.leftCols(a).transpose() * axes.col(a));
            axes.col(a).normalize();
        }
    }
}

}  // namespace

DissimilarityTransform::DissimilarityTransform(const Objects& objects, double quantile)
    : scale_(scaleAt(objects, quantile)), rate_(std::log(20.0) / (scale_ * scale_)) {}

const Parameter& quantileParameter() {
    static const Parameter parameter{
        .name = "quantile",
        .title = "Reach",
        .help = "The share of all pairs that are near enough to be in one cluster. Lower it for many clusters.",
        .initial = 0.9,
        .minimum = 0.01,
        .maximum = 1,
        .step = 0.05,
        .decimals = 2};
    return parameter;
}

Matrix<double> classicalMds(const Matrix<float>& dissimilarities, int dimensions) {
    Eigen::MatrixXd products = -0.5 * asEigen(dissimilarities).cast<double>().array().square();
    products.rowwise() -= products.colwise().mean().eval();
    products.colwise() -= products.rowwise().mean().eval();

    const Eigen::Index count = std::min<Eigen::Index>(dimensions, products.rows());
    std::mt19937_64 random(dissimilarities.rows());
    std::normal_distribution<double> normal;
    Eigen::MatrixXd axes = Eigen::MatrixXd::NullaryExpr(products.rows(), count, [&] { return normal(random); });
    for (int pass = 0; pass < 20; ++pass) {
        axes = products * axes;
        makeOrthonormal(axes);
    }
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(axes.transpose() * products * axes);
    const Eigen::VectorXd lengths = solver.eigenvalues().cwiseMax(0).cwiseSqrt();
    Matrix<double> points(dissimilarities.rows(), count);
    asEigen(points) = (axes * solver.eigenvectors() * lengths.asDiagonal()).rowwise().reverse();
    return points;
}

}  // namespace beliefscope
