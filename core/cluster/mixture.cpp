#include "core/cluster/mixture.h"

#include <Eigen/Eigenvalues>

#include <numbers>
#include <utility>

#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

constexpr int kMostIterations = 200;
constexpr double kTolerance = 1e-6;
/// The floor on a variance, as a share of the variance of all points. Without it, a component on repeated or collinear
/// points would have an infinite likelihood.
constexpr double kLeastVariance = 1e-8;

struct Component {
    double weight = 0;
    Eigen::RowVectorXd mean;
    /// The covariance is axes · diag(variances) · axesᵀ.
    Eigen::MatrixXd axes;
    Eigen::ArrayXd variances;
};

double geometricMean(const Eigen::ArrayXd& values) {
    return std::exp(values.log().mean());
}

/// Replaces each component's variances along its axes with those that the model allows (Celeux and Govaert 1995).
void constrain(std::vector<Component>& components, const std::string& model) {
    if (model[1] == 'V') return;
    const Eigen::Index dimensions = components.front().variances.size();
    Eigen::ArrayXd shape = Eigen::ArrayXd::Ones(dimensions);
    Eigen::ArrayXd volumes = Eigen::ArrayXd::Ones(std::ssize(components));
    for (int pass = 0; pass < (model.starts_with("VE") ? 20 : 1); ++pass) {
        if (model[1] == 'E') {
            shape.setZero();
            for (Eigen::Index k = 0; k < volumes.size(); ++k)
                shape += components[k].weight * components[k].variances / volumes[k];
            shape /= geometricMean(shape);
        }
        double common = 0;
        for (Eigen::Index k = 0; k < volumes.size(); ++k) {
            volumes[k] = (components[k].variances / shape).mean();
            common += components[k].weight * volumes[k];
        }
        if (model[0] == 'E') volumes = common;
    }
    for (Eigen::Index k = 0; k < volumes.size(); ++k) components[k].variances = volumes[k] * shape;
}

std::optional<std::vector<Component>> maximise(const Eigen::MatrixXd& points, const Eigen::ArrayXXd& weights,
                                               const std::string& model, double leastVariance) {
    const Eigen::Index dimensions = points.cols();
    std::vector<Component> components(weights.cols());
    std::vector<Eigen::MatrixXd> covariances;
    Eigen::MatrixXd pooled = Eigen::MatrixXd::Zero(dimensions, dimensions);
    for (Eigen::Index k = 0; k < weights.cols(); ++k) {
        const double count = weights.col(k).sum();
        // A component with its own shape or axes needs enough points, or it would fit them perfectly.
        const double needed = model[1] == 'V' || model[2] == 'V' ? static_cast<double>(dimensions) + 0.5
                              : model[0] == 'V'                  ? 1.5
                                                                 : 1e-6;
        if (!(count > needed)) return std::nullopt;
        components[k].weight = count / weights.sum();
        components[k].mean = weights.col(k).matrix().transpose() * points / count;
        const Eigen::MatrixXd centred =
            (points.rowwise() - components[k].mean).array().colwise() * weights.col(k).sqrt();
        covariances.emplace_back(centred.transpose() * centred / count);
        pooled += components[k].weight * covariances.back();
    }
    for (std::size_t k = 0; k < components.size(); ++k) {
        Component& component = components[k];
        component.axes.setIdentity(dimensions, dimensions);
        if (model[2] != 'I')
            component.axes = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(model[2] == 'E' ? pooled : covariances[k])
                                 .eigenvectors();
        component.variances =
            (component.axes.transpose() * covariances[k] * component.axes).diagonal().cwiseMax(leastVariance);
    }
    constrain(components, model);
    return components;
}

/// Sets the posteriors, and returns each point's log density.
Eigen::ArrayXd expect(const Eigen::MatrixXd& points, const std::vector<Component>& components,
                      Eigen::ArrayXXd& posteriors) {
    for (Eigen::Index k = 0; k < posteriors.cols(); ++k) {
        const Component& component = components[k];
        const Eigen::MatrixXd whitening = component.axes * component.variances.rsqrt().matrix().asDiagonal();
        const Eigen::MatrixXd white = (points.rowwise() - component.mean) * whitening;
        posteriors.col(k) =
            std::log(component.weight) -
            (white.rowwise().squaredNorm().array() + (2 * std::numbers::pi * component.variances).log().sum()) / 2;
    }
    const Eigen::ArrayXd largest = posteriors.rowwise().maxCoeff();
    posteriors = (posteriors.colwise() - largest).max(-200).exp();
    const Eigen::ArrayXd sums = posteriors.rowwise().sum();
    posteriors.colwise() /= sums;
    return largest + sums.log();
}

double parameterCount(const std::string& model, double components, double dimensions) {
    const auto times = [&](char letter) { return letter == 'V' ? components : letter == 'E' ? 1 : 0; };
    return components - 1 + components * dimensions + times(model[0]) + times(model[1]) * (dimensions - 1) +
           times(model[2]) * dimensions * (dimensions - 1) / 2;
}

}  // namespace

const std::vector<std::string>& covarianceModels() {
    static const std::vector<std::string> models{"EII", "VII", "EEI", "VEI", "VVI", "EEE", "EEV", "VEV", "VVV"};
    return models;
}

std::optional<Mixture> fitMixture(const Matrix<double>& points, const std::vector<double>& counts,
                                  const std::string& model, Matrix<double> start) {
    const Eigen::MatrixXd x = asEigen(points).rowwise() - asEigen(points).colwise().mean();
    const Eigen::ArrayXd times = asEigen(counts).transpose();
    const double leastVariance = kLeastVariance * x.array().square().mean();
    Eigen::ArrayXXd posteriors = asEigen(start);
    double logLikelihood = -INFINITY;
    for (int iteration = 0; iteration < kMostIterations; ++iteration) {
        const auto components = maximise(x, posteriors.colwise() * times, model, leastVariance);
        if (!components) return std::nullopt;
        const double before = std::exchange(logLikelihood, (expect(x, *components, posteriors) * times).sum());
        if (logLikelihood - before < kTolerance * times.sum()) break;
    }
    asEigen(start) = posteriors;
    const double parameters =
        parameterCount(model, static_cast<double>(posteriors.cols()), static_cast<double>(x.cols()));
    return Mixture{model, std::move(start), logLikelihood, 2 * logLikelihood - parameters * std::log(times.sum())};
}

}  // namespace beliefscope
