#include "core/methods/class_distance.h"

#include <Eigen/Cholesky>

#include <map>

#include "core/learn/eigen.h"

namespace beliefscope {

/// In the Eigen matrices of this file, each sample is a column.
struct NearestClassDistance::Model {
    Eigen::VectorXd origin;
    Eigen::LLT<Eigen::MatrixXd> covariance;
    Eigen::MatrixXd whitenedMeans;
    Eigen::VectorXd classWeights;  ///< the factor on each class's squared distance

    Eigen::MatrixXd whiten(const Eigen::MatrixXd& points) const {
        return covariance.matrixL().solve(points.colwise() - origin);
    }
};

namespace {

using Members = std::map<int, std::vector<Eigen::Index>>;

/// Keeps the covariance invertible when shrinkage is turned off.
constexpr double kLeastShrinkage = 1e-9;

/// Subtracts its class mean from each sample, and returns the means.
Eigen::MatrixXd centreByClass(Eigen::MatrixXd& samples, const Members& members) {
    Eigen::MatrixXd means(samples.rows(), members.size());
    Eigen::Index column = 0;
    for (const auto& entry : members) {
        auto ofClass = samples(Eigen::all, entry.second);
        means.col(column) = ofClass.rowwise().mean();
        ofClass.colwise() -= means.col(column++);
    }
    return means;
}

Eigen::MatrixXd covarianceOf(const Eigen::MatrixXd& residuals, bool shrinks, const Job& job) {
    constexpr Eigen::Index kBlock = 512;
    const auto count = static_cast<double>(residuals.cols());
    const auto width = static_cast<double>(residuals.rows());
    Eigen::MatrixXd lower = Eigen::MatrixXd::Zero(residuals.rows(), residuals.rows());
    for (Eigen::Index first = 0; first < residuals.cols(); first += kBlock) {
        job.throwIfStopped();
        const auto block = residuals.middleCols(first, std::min(kBlock, residuals.cols() - first));
        lower.selfadjointView<Eigen::Lower>().rankUpdate(block, 1 / count);
    }
    Eigen::MatrixXd covariance = lower.selfadjointView<Eigen::Lower>();

    const double meanVariance = covariance.trace() / width;
    const double offTarget = covariance.squaredNorm() - width * meanVariance * meanVariance;
    const double noise = (residuals.colwise().squaredNorm().squaredNorm() / count - covariance.squaredNorm()) / count;
    const double shrinkage = offTarget > 0 ? std::clamp(shrinks ? noise / offTarget : 0, kLeastShrinkage, 1.0) : 1;
    covariance *= 1 - shrinkage;
    covariance.diagonal().array() += shrinkage * meanVariance;
    return covariance;
}

/// Returns the overall mean distance divided by each class's mean distance. A few pseudo-samples at the overall mean
/// are added to each class, so that the weight of a small class stays near 1.
Eigen::VectorXd inverseRadii(const Eigen::VectorXd& distances, const Members& members) {
    constexpr double kAddedSamples = 5;
    Eigen::VectorXd weights(members.size());
    const double common = distances.mean();
    Eigen::Index column = 0;
    for (const auto& entry : members)
        weights[column++] = (static_cast<double>(entry.second.size()) + kAddedSamples) /
                            (distances(entry.second).sum() / common + kAddedSamples);
    return weights;
}

}  // namespace

std::optional<NearestClassDistance> NearestClassDistance::fit(const Matrix<float>& features,
                                                              const std::vector<int>& classes,
                                                              const DistanceOptions& options, const Job& job) {
    Eigen::MatrixXd residuals = asEigen(features).cast<double>().transpose();
    Members members;
    for (Eigen::Index i = 0; i < residuals.cols(); ++i) members[classes[i]].push_back(i);
    const Eigen::MatrixXd means = centreByClass(residuals, members);
    if (residuals.isZero(0)) return std::nullopt;

    auto model = std::make_shared<Model>();
    model->origin = means.rowwise().mean();
    model->covariance.compute(covarianceOf(residuals, options.shrinks, job));
    model->whitenedMeans = model->whiten(means);
    model->classWeights = Eigen::VectorXd::Ones(means.cols());
    if (options.scalesClasses) {
        model->covariance.matrixL().solveInPlace(residuals);
        model->classWeights = inverseRadii(residuals.colwise().norm(), members);
    }
    NearestClassDistance distance;
    distance.model_ = std::move(model);
    return distance;
}

std::vector<double> NearestClassDistance::operator()(const Matrix<float>& features) const {
    const Eigen::MatrixXd points = model_->whiten(asEigen(features).cast<double>().transpose());
    // The identity ‖x − m‖² = ‖x‖² + ‖m‖² − 2 m·x gives all the distances from one matrix product.
    Eigen::MatrixXd terms = -2 * model_->whitenedMeans.transpose() * points;
    terms.colwise() += model_->whitenedMeans.colwise().squaredNorm().transpose();
    std::vector<double> distances(features.rows());
    for (Eigen::Index i = 0; i < points.cols(); ++i) {
        const auto squares = (terms.col(i).array() + points.col(i).squaredNorm()) * model_->classWeights.array();
        distances[i] = std::sqrt(std::max(0.0, squares.minCoeff()));
    }
    return distances;
}

double NearestClassDistance::cost() const {
    return static_cast<double>(model_->origin.size() * (model_->origin.size() + model_->whitenedMeans.cols()));
}

}  // namespace beliefscope
