#include "core/methods/prototype_learner.h"

#include "core/base/rows.h"
#include "core/belief/class_weights.h"
#include "core/learn/k_means.h"
#include "core/learn/product.h"

namespace beliefscope {
namespace {

/// With more classes than this, each prototype belongs to one class only, so that its cost does not grow with K.
constexpr int kMostSharedClasses = 20;

// The parameter vector holds all the positions first. Then, for each prototype, it holds the logit of its strength, the
// square root of its sharpness, and the square roots of its memberships.
constexpr std::size_t kBeforeShares = 2;

Matrix<double> massesFromSupports(const PrototypeLayer& layer, const Matrix<double>& supports) {
    Matrix<double> masses(supports.rows(), layer.classCount + 1);
    for (std::size_t row = 0; row < masses.rows(); ++row)
        massesFromWeights(layer.weights(supports.row(row)), masses.row(row));
    return masses;
}

std::vector<PrototypeLayer::Membership> initialMasses(int own, int classCount) {
    if (classCount > kMostSharedClasses) return {{own, 1}};
    std::vector<PrototypeLayer::Membership> memberships(classCount);
    for (int k = 0; k < classCount; ++k) memberships[k] = {k, (k == own ? 100.0 : 1.0) / (99 + classCount)};
    return memberships;
}

/// Divides `count` prototypes among the classes. Each class that has samples gets one. Each further prototype goes to
/// the class with the most samples per prototype.
std::vector<int> sharedOut(const std::vector<Rows>& members, int count) {
    std::vector<int> counts(members.size());
    for (std::size_t k = 0; k < members.size(); ++k) count -= counts[k] = members[k].empty() ? 0 : 1;
    const auto load = [&](std::size_t k) { return static_cast<double>(members[k].size()) / std::max(1, counts[k]); };
    for (const Rows classes = rowRange(0, members.size()); count > 0; --count) {
        const std::size_t fullest = std::ranges::max(classes, {}, load);
        if (load(fullest) > 1) ++counts[fullest];
    }
    return counts;
}

}  // namespace

PrototypeLearner::PrototypeLearner(PrototypeLayer start, const Matrix<float>& features)
    : start_(std::move(start)), innerScales_(start_.scales) {
    for (const auto& prototype : start_.prototypes) unit_ += prototype.sharpness;
    unit_ = unit_ > 0 ? static_cast<double>(start_.prototypes.size()) / unit_ : 1;
    asEigen(innerScales_) /= std::sqrt(unit_);
    points_ = scaledBy(features.as<double>(), innerScales_);
    packedPoints_ = std::make_shared<const Factor<double>>(asEigen(points_));
}

std::vector<double> PrototypeLearner::start() const {
    std::vector<double> parameters = scaledBy(start_.positions, innerScales_).values();
    for (const auto& prototype : start_.prototypes) {
        const double strength = std::clamp(prototype.strength / kMostStrength, 1e-9, 1 - 1e-9);
        parameters.push_back(std::log(strength / (1 - strength)));
        parameters.push_back(std::sqrt(prototype.sharpness * unit_));
        for (const auto& membership : prototype.memberships) parameters.push_back(std::sqrt(membership.share));
    }
    return parameters;
}

PrototypeLayer PrototypeLearner::innerLayer(std::span<const double> parameters) const {
    PrototypeLayer layer = start_;
    const double* next = parameters.data() + layer.positions.values().size();
    std::copy(parameters.data(), next, layer.positions.data());
    for (auto& prototype : layer.prototypes) {
        prototype.strength = kMostStrength / (1 + std::exp(-*next++));
        prototype.sharpness = std::pow(*next++, 2);
        const double sum = std::inner_product(next, next + prototype.memberships.size(), next, 0.0);
        for (auto& membership : prototype.memberships) membership.share = std::pow(*next++, 2) / sum;
    }
    return layer;
}

PrototypeLayer PrototypeLearner::layerAt(std::span<const double> parameters) const {
    PrototypeLayer layer = innerLayer(parameters);
    asEigen(layer.positions).array().rowwise() /= asEigen(innerScales_).array();
    for (auto& prototype : layer.prototypes) prototype.sharpness /= unit_;
    return layer;
}

const Matrix<double>& PrototypeLearner::forward(std::span<const double> parameters) {
    inner_ = innerLayer(parameters);
    supports_ = squares_ = squaredDistances(points_, inner_.positions);
    for (std::size_t row = 0; row < supports_.rows(); ++row) {
        for (std::size_t i = 0; i < supports_.columns(); ++i)
            supports_(row, i) =
                inner_.prototypes[i].strength * std::exp(-inner_.prototypes[i].sharpness * squares_(row, i));
    }
    return masses_ = massesFromSupports(inner_, supports_);
}

/// Returns the gradient with respect to log s, for one prototype and one sample. It also adds the gradient with respect
/// to the memberships to `byShares`.
double PrototypeLearner::backToSupport(std::size_t row, std::size_t index, const Matrix<double>& byWeights,
                                       std::span<double> byShares) const {
    const double support = supports_(row, index);
    const auto& memberships = inner_.prototypes[index].memberships;
    double sum = 0;
    for (std::size_t j = 0; j < memberships.size(); ++j) {
        const auto [k, share] = memberships[j];
        const double byShare = byWeights(row, k) * support / (1 - support + share * support);
        byShares[j] += byShare;
        sum += byShare * share;
    }
    return sum / (1 - support);
}

void PrototypeLearner::backward(std::span<const double> parameters, Matrix<double> byMasses,
                                std::span<double> gradient) {
    for (std::size_t row = 0; row < masses_.rows(); ++row) backpropagateToWeights(masses_.row(row), byMasses.row(row));
    Matrix<double> pulls(supports_.columns(), supports_.rows());
    std::size_t first = inner_.positions.values().size();
    for (std::size_t i = 0; i < pulls.rows(); ++i) {
        const auto& prototype = inner_.prototypes[i];
        const auto roots = parameters.subspan(first + kBeforeShares, prototype.memberships.size());
        const auto byShares = gradient.subspan(first + kBeforeShares, roots.size());
        for (std::size_t row = 0; row < pulls.columns(); ++row) {
            const double byLog = backToSupport(row, i, byMasses, byShares);
            gradient[first] += byLog * (1 - prototype.strength / kMostStrength);
            gradient[first + 1] -= byLog * 2 * parameters[first + 1] * squares_(row, i);
            pulls(i, row) = byLog * 2 * prototype.sharpness;
        }
        const double sum = std::inner_product(roots.begin(), roots.end(), roots.begin(), 0.0);
        double mean = 0;
        for (std::size_t j = 0; j < roots.size(); ++j) mean += byShares[j] * prototype.memberships[j].share;
        for (std::size_t j = 0; j < roots.size(); ++j) byShares[j] = 2 * roots[j] / sum * (byShares[j] - mean);
        first += kBeforeShares + roots.size();
    }
    const auto positions = asEigen(inner_.positions);
    Eigen::Map<RowMajor<double>>(gradient.data(), positions.rows(), positions.cols()) =
        packedPoints_->product(asEigen(pulls), {}) - asEigen(pulls).rowwise().sum().asDiagonal() * positions;
}

Matrix<double> PrototypeLearner::massesAt(std::span<const double> parameters, const Matrix<float>& features) const {
    return massesOf(layerAt(parameters), features);
}

Cost PrototypeLearner::errorOn(const std::vector<int>& classes) {
    return [this, &classes](std::span<const double> parameters, std::span<double> gradient) {
        const Matrix<double>& masses = forward(parameters);
        Matrix<double> byMasses(masses.rows(), masses.columns());
        double error = 0;
        for (std::size_t row = 0; row < masses.rows(); ++row)
            error += pignisticError(masses.row(row), classes[row], 1.0 / static_cast<double>(masses.rows()),
                                    byMasses.row(row));
        backward(parameters, std::move(byMasses), gradient);
        return error;
    };
}

PrototypeLayer startingPrototypes(const Matrix<float>& features, const std::vector<int>& classes, int classCount,
                                  int count, std::vector<double> scales, std::uint64_t seed, const Job& job) {
    std::vector<Rows> members(classCount);
    for (std::size_t row = 0; row < classes.size(); ++row) members[classes[row]].push_back(row);
    const std::vector<int> counts = sharedOut(members, count > 0 ? count : std::min(3 * classCount, 60));
    const Matrix<double> points = scaledBy(features.as<double>(), scales);
    PrototypeLayer layer{.classCount = classCount, .scales = std::move(scales)};
    // A small share of the total variance is added, because the spread is 0 if every prototype sits on its only sample.
    double spread =
        0.02 * (asEigen(points).rowwise() - asEigen(points).colwise().mean().eval()).rowwise().squaredNorm().mean();
    for (int k = 0; k < classCount; ++k) {
        if (counts[k] == 0) continue;
        const KMeans found = kMeans(points.select(members[k]), counts[k], seed + k, 1, job);
        spread += found.spread * static_cast<double>(members[k].size()) / static_cast<double>(classes.size());
        for (int i = 0; i < counts[k]; ++i) {
            layer.positions.appendRow(found.centres.row(i));
            layer.prototypes.push_back({.strength = kMostStrength / 2, .memberships = initialMasses(k, classCount)});
        }
    }
    for (auto& prototype : layer.prototypes) prototype.sharpness = spread > 0 ? 0.5 / spread : 1;
    asEigen(layer.positions).array().rowwise() /= asEigen(layer.scales).array();
    return layer;
}

int affordableSteps(double work, int most) {
    return static_cast<int>(std::clamp(5e9 / work, std::min(10.0, 1.0 * most), 1.0 * most));
}

Matrix<double> massesOf(const PrototypeLayer& layer, const Matrix<float>& features) {
    return massesFromSupports(layer, layer.supports(features));
}

}  // namespace beliefscope
