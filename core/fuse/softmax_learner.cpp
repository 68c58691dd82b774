#include "core/fuse/softmax_learner.h"

#include "core/learn/eigen.h"

namespace beliefscope {

SoftmaxLearner::SoftmaxLearner(LinearLayer start, const Matrix<float>& features, double discount)
    : start_(std::move(start)),
      discount_(discount),
      centre_(features.columns()),
      startingLogits_(start_.map(features).as<double>()) {
    asEigen(centre_) = asEigen(features).cast<double>().colwise().mean();
    const double square =
        (asEigen(features).cast<double>().rowwise() - asEigen(centre_)).rowwise().squaredNorm().mean();
    if (square > 0) unit_ = std::sqrt(square);
    inputs_ = inputsFor(features);
}

Matrix<double> SoftmaxLearner::inputsFor(const Matrix<float>& features) const {
    Matrix<double> inputs(features.rows(), features.columns() + 1);
    asEigen(inputs).setOnes();
    asEigen(inputs).leftCols(std::ssize(centre_)) =
        (asEigen(features).cast<double>().rowwise() - asEigen(centre_)) / unit_;
    return inputs;
}

Matrix<double> SoftmaxLearner::massesFor(std::span<const double> parameters, const Matrix<double>& inputs,
                                         Matrix<double> logits) const {
    auto values = asEigen(logits);
    values.noalias() +=
        asEigen(inputs) * Eigen::Map<const RowMajor<double>>(parameters.data(), asEigen(inputs).cols(), values.cols());
    values = (values.colwise() - values.rowwise().maxCoeff().eval()).array().max(-80).exp();
    Matrix<double> masses(logits.rows(), logits.columns() + 1);
    asEigen(masses).setConstant(discount_);
    asEigen(masses).leftCols(values.cols()) =
        (1 - discount_) * (values.array().colwise() / values.array().rowwise().sum());
    return masses;
}

const Matrix<double>& SoftmaxLearner::forward(std::span<const double> parameters) {
    masses_ = massesFor(parameters, inputs_, startingLogits_);
    return masses_;
}

void SoftmaxLearner::backward(std::span<const double> /*parameters*/, Matrix<double> byMasses,
                              std::span<double> gradient) {
    if (discount_ >= 1) return;
    const auto classes = std::ssize(start_.bias);
    const RowMajor<double> masses = asEigen(masses_).leftCols(classes);
    const RowMajor<double> by = asEigen(byMasses).leftCols(classes);
    const Eigen::VectorXd expected = masses.cwiseProduct(by).rowwise().sum() / (1 - discount_);
    const RowMajor<double> byLogits = masses.cwiseProduct(by.colwise() - expected);
    Eigen::Map<RowMajor<double>>(gradient.data(), asEigen(inputs_).cols(), classes) +=
        asEigen(inputs_).transpose() * byLogits;
}

Matrix<double> SoftmaxLearner::massesAt(std::span<const double> parameters, const Matrix<float>& features) const {
    return massesFor(parameters, inputsFor(features), start_.map(features).as<double>());
}

}  // namespace beliefscope
