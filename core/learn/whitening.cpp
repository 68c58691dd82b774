#include "core/learn/whitening.h"

#include <Eigen/Cholesky>

namespace beliefscope {
namespace {

using Square = RowMajor<double>;

/// Keeps the covariance invertible, in spite of its rounding errors, when shrinkage is turned off.
template <class T>
constexpr double kLeastShrinkage = std::is_same_v<T, float> ? 1e-5 : 1e-9;

/// Replaces Σ = L Lᵀ by L⁻ᵀ. It reads only the lower triangle.
void invertDirectly(Eigen::Ref<Square> matrix) {
    const Eigen::LLT<Square> cholesky(matrix);
    matrix = cholesky.matrixU().solve(Square::Identity(matrix.rows(), matrix.cols()));
}

/// The same, by halves, so that nearly all the work is in large products. It is less stable, so Σ must be well
/// conditioned. With Σ = [A Bᵀ; B C] and G = B W₁, the second half whitens C − G Gᵀ, and the corner is −W₁ Gᵀ W₂.
void invertByHalves(Eigen::Ref<Square> matrix, const Job& job) {  // NOLINT(misc-no-recursion)
    if (matrix.rows() <= 128) return invertDirectly(matrix);
    const Eigen::Index first = matrix.rows() / 2;
    const Eigen::Index second = matrix.rows() - first;
    auto top = matrix.topLeftCorner(first, first);
    auto bottom = matrix.bottomRightCorner(second, second);
    invertByHalves(top, job);
    const Square turned =
        Factor<double>(top, Factor<double>::Upper).product(matrix.bottomLeftCorner(second, first), job).transpose();
    bottom -= gramOf(turned, job);
    invertByHalves(bottom, job);
    const Square corner = Factor<double>(bottom, Factor<double>::Upper).product(turned, job);
    matrix.topRightCorner(first, second) = -Factor<double>(corner).product(top, job);
    matrix.bottomLeftCorner(second, first).setZero();
}

}  // namespace

template <class T>
Whitening<T> whiteningOf(const RowMajor<T>& residuals, bool shrinks, const Job& job) {
    const auto count = static_cast<double>(residuals.rows());
    const auto width = static_cast<double>(residuals.cols());
    Square covariance = gramOf(residuals, job, "Measuring the features' covariance").template cast<double>() / count;

    const double meanVariance = covariance.trace() / width;
    const double size = covariance.squaredNorm();
    const double offTarget = size - width * meanVariance * meanVariance;
    double fourthPowers = 0;
    for (const auto& row : residuals.rowwise()) fourthPowers += std::pow(double{row.squaredNorm()}, 2);
    const double noise = shrinks ? (fourthPowers / count - size) / count : 0;
    const double shrinkage = offTarget > 0 ? std::clamp(noise / offTarget, kLeastShrinkage<T>, 1.0) : 1;
    covariance *= 1 - shrinkage;
    covariance.diagonal().array() += shrinkage * meanVariance;

    if (shrinkage >= kLeastShrinkage<float>) {
        invertByHalves(covariance, job);
    } else {
        invertDirectly(covariance);
    }
    return {Factor<T>(covariance.cast<T>(), Factor<T>::Upper), shrinkage};
}

Factor<double> inverseRootOf(RowMajor<double> matrix, const Job& job) {
    invertByHalves(matrix, job);
    return Factor<double>(matrix, Factor<double>::Upper);
}

template Whitening<float> whiteningOf(const RowMajor<float>&, bool, const Job&);
template Whitening<double> whiteningOf(const RowMajor<double>&, bool, const Job&);

}  // namespace beliefscope
