#include "core/cluster/one_class_svm.h"

#include "core/base/parallel.h"
#include "core/base/rows.h"
#include "core/learn/eigen.h"
#include "core/learn/k_means.h"

namespace beliefscope {

OneClassSvm::OneClassSvm(const Matrix<double>& points, double gamma, double nu) : gamma_(gamma) {
    const Matrix<double> some = points.select(subsample(1000, rowRange(0, points.rows())));
    const Matrix<double> kernels = kernel(some, some);
    const auto k = asEigen(kernels);
    // Solves the dual by sequential minimal optimisation: minimise αᵀKα subject to 0 ≤ α ≤ 1 and Σα = νn.
    Eigen::RowVectorXd alpha = Eigen::RowVectorXd::Constant(k.rows(), nu);
    Eigen::RowVectorXd slope = alpha * k;
    double offset = 1;
    for (Eigen::Index move = 0; move < 50 * k.rows(); ++move) {
        Eigen::Index from = 0;
        Eigen::Index to = 0;
        const double highest = (alpha.array() > 0).select(slope, -INFINITY).maxCoeff(&from);
        const double lowest = (alpha.array() < 1).select(slope, INFINITY).minCoeff(&to);
        offset = (highest + lowest) / 2;
        if (highest - lowest < 1e-4 * offset) break;
        const double amount =
            std::min({(highest - lowest) / std::max(2 - 2 * k(from, to), 1e-12), alpha[from], 1 - alpha[to]});
        alpha[from] -= amount;
        alpha[to] += amount;
        slope += amount * (k.row(to) - k.row(from));
    }
    for (Eigen::Index i = 0; i < alpha.size(); ++i) {
        if (alpha[i] <= 0) continue;
        supportVectors_.appendRow(some.row(i));
        weights_.push_back(alpha[i] / offset);
    }
}

Matrix<double> OneClassSvm::kernel(const Matrix<double>& some, const Matrix<double>& others) const {
    Matrix<double> values = squaredDistances(some, others);
    asEigen(values) = (-gamma_ * asEigen(values).array()).exp();
    return values;
}

std::vector<double> OneClassSvm::decisions(const Matrix<double>& points) const {
    std::vector<double> values(points.rows());
    parallelFor(points.rows(), 512, {}, [&](std::size_t begin, std::size_t end) {
        const Matrix<double> kernels = kernel(points.select(rowRange(begin, end)), supportVectors_);
        for (std::size_t i = begin; i < end; ++i)
            values[i] = asEigen(kernels).row(static_cast<Eigen::Index>(i - begin)).dot(asEigen(weights_)) - 1;
    });
    return values;
}

}  // namespace beliefscope
