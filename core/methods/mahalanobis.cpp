#include "core/methods/mahalanobis.h"

#include <Eigen/Cholesky>

#include <map>

#include "core/base/eigen.h"

namespace beliefscope {

/// Samples are columns throughout.
struct NearestClassDistance::Model {
    Eigen::VectorXd origin;
    Eigen::LLT<Eigen::MatrixXd> covariance;
    Eigen::MatrixXd whitenedMeans;

    Eigen::MatrixXd whiten(const Eigen::MatrixXd& points) const {
        return covariance.matrixL().solve(points.colwise() - origin);
    }
};

namespace {

/// Takes its class mean from each sample, and returns the means.
Eigen::MatrixXd centreByClass(Eigen::MatrixXd& samples, const std::vector<int>& classes) {
    std::map<int, std::vector<Eigen::Index>> members;
    for (Eigen::Index i = 0; i < samples.cols(); ++i) members[classes[i]].push_back(i);
    Eigen::MatrixXd means(samples.rows(), members.size());
    Eigen::Index column = 0;
    for (const auto& entry : members) {
        auto ofClass = samples(Eigen::all, entry.second);
        means.col(column) = ofClass.rowwise().mean();
        ofClass.colwise() -= means.col(column++);
    }
    return means;
}

Eigen::MatrixXd ledoitWolfCovariance(const Eigen::MatrixXd& residuals, const Job& job) {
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
    // The floor keeps the matrix invertible where the rule asks for no shrinkage at all.
    const double shrinkage = offTarget > 0 ? std::clamp(noise / offTarget, 1e-9, 1.0) : 1;
    covariance *= 1 - shrinkage;
    covariance.diagonal().array() += shrinkage * meanVariance;
    return covariance;
}

}  // namespace

std::optional<NearestClassDistance> NearestClassDistance::fit(const Matrix<float>& features,
                                                              const std::vector<int>& classes, const Job& job) {
    Eigen::MatrixXd residuals = asEigen(features).cast<double>().transpose();
    const Eigen::MatrixXd means = centreByClass(residuals, classes);
    if (residuals.isZero(0)) return std::nullopt;

    auto model = std::make_shared<Model>();
    model->origin = means.rowwise().mean();
    model->covariance.compute(ledoitWolfCovariance(residuals, job));
    model->whitenedMeans = model->whiten(means);
    NearestClassDistance distance;
    distance.model_ = std::move(model);
    return distance;
}

std::vector<double> NearestClassDistance::operator()(const Matrix<float>& features) const {
    const Eigen::MatrixXd points = model_->whiten(asEigen(features).cast<double>().transpose());
    // ‖x − m‖² = ‖x‖² + ‖m‖² − 2 m·x, which makes all the distances one matrix product.
    Eigen::MatrixXd terms = -2 * model_->whitenedMeans.transpose() * points;
    terms.colwise() += model_->whitenedMeans.colwise().squaredNorm().transpose();
    std::vector<double> distances(features.rows());
    for (Eigen::Index i = 0; i < points.cols(); ++i) {
        distances[i] = std::sqrt(std::max(0.0, points.col(i).squaredNorm() + terms.col(i).minCoeff()));
    }
    return distances;
}

}  // namespace beliefscope
