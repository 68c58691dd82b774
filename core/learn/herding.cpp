#include "core/learn/herding.h"

#include <limits>

#include "core/learn/product.h"

namespace beliefscope {
namespace {

RowMajor<float> squaresBetween(const Matrix<float>& some, const Matrix<float>& others, const Job& job) {
    RowMajor<float> squares = Factor<float>(asEigen(others).transpose() * -2).product(asEigen(some), job);
    squares.colwise() += asEigen(some).rowwise().squaredNorm();
    squares.rowwise() += asEigen(others).rowwise().squaredNorm().transpose();
    squares = squares.cwiseMax(0);
    return squares;
}

float squaredWidthFor(const RowMajor<float>& squares, const Matrix<float>& labelled, const Job& job) {
    constexpr float kLeast = 0.03F * 0.03F;
    if (labelled.rows() < 2) {
        std::vector<float> all(squares.data(), squares.data() + squares.size());
        const auto middle = all.begin() + squares.size() / 2;
        std::nth_element(all.begin(), middle, all.end());
        return std::max(kLeast, *middle);
    }
    RowMajor<float> between = squaresBetween(labelled, labelled, job);
    between.diagonal().setConstant(std::numeric_limits<float>::infinity());
    return std::max(kLeast, between.minCoeff());
}

}  // namespace

Rows herd(const Matrix<float>& points, const std::vector<float>& weights, const Matrix<float>& labelled,
          std::size_t count, const Job& job) {
    if (points.rows() == 0) return {};
    RowMajor<float> kernel = squaresBetween(points, points, job);
    const float width = squaredWidthFor(kernel, labelled, job);
    // The floor keeps the values from becoming subnormal, which is slow.
    const auto likeness = [width](const auto& squares) { return (squares.array() / -width).max(-30).exp(); };
    kernel = likeness(kernel);
    Eigen::RowVectorXf covered = Eigen::RowVectorXf::Zero(kernel.cols());
    if (labelled.rows() > 0) covered = likeness(squaresBetween(labelled, points, job).colwise().minCoeff().eval());

    // A gain can only fall, so only the best one needs to be brought up to date.
    const auto gainOf = [&](Eigen::Index row) { return (kernel.row(row) - covered).cwiseMax(0).dot(asEigen(weights)); };
    Eigen::VectorXf gains = Eigen::VectorXf::NullaryExpr(kernel.rows(), gainOf);
    Rows chosen;
    while (chosen.size() < std::min(count, points.rows())) {
        job.throwIfStopped();
        Eigen::Index best = 0;
        const float bound = gains.maxCoeff(&best);
        gains[best] = gainOf(best);
        if (gains[best] < bound) continue;
        chosen.push_back(best);
        gains[best] = -1;
        covered = covered.cwiseMax(kernel.row(best));
    }
    return chosen;
}

}  // namespace beliefscope
