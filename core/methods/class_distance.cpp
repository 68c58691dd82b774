#include "core/methods/class_distance.h"

#include <map>

#include "core/base/rows.h"
#include "core/learn/whitening.h"

namespace beliefscope {
namespace {

/// From this many features on, a shrunk distance is computed in float. It is then right to about 1e-5 of itself.
constexpr std::size_t kLeastWidthForFloat = 256;

using Members = std::map<int, Rows>;

/// Returns the overall mean distance divided by each class's mean distance. A few pseudo-samples at the overall mean
/// are added to each class, so that the weight of a small class stays near 1.
Eigen::RowVectorXd inverseRadii(const Eigen::VectorXd& distances, const Members& members) {
    constexpr double kAddedSamples = 5;
    Eigen::RowVectorXd weights(members.size());
    const double common = distances.mean();
    Eigen::Index column = 0;
    for (const auto& entry : members)
        weights[column++] = (static_cast<double>(entry.second.size()) + kAddedSamples) /
                            (distances(entry.second).sum() / common + kAddedSamples);
    return weights;
}

Eigen::Map<const Eigen::RowVectorXf> rowOf(const Matrix<float>& features, std::size_t row) {
    return {features.row(row).data(), static_cast<Eigen::Index>(features.columns())};
}

RowMajor<double> classMeans(const Matrix<float>& features, const Members& members) {
    RowMajor<double> means = RowMajor<double>::Zero(std::ssize(members), asEigen(features).cols());
    Eigen::Index index = 0;
    for (const auto& entry : members) {
        for (const std::size_t row : entry.second) means.row(index) += rowOf(features, row).cast<double>();
        means.row(index++) /= static_cast<double>(entry.second.size());
    }
    return means;
}

template <class T>
class WhitenedClasses {
public:
    WhitenedClasses(const Matrix<float>& features, const Members& members, const DistanceOptions& options,
                    const Job& job)
        : samples_(static_cast<double>(features.rows())), counts_(members.size()) {
        const RowMajor<double> means = classMeans(features, members);
        // Features may be of any size, and their fourth powers must fit in a float.
        scale_ = 1 / double{asEigen(features).cwiseAbs().maxCoeff()};
        RowMajor<T> residuals(features.rows(), features.columns());
        for (const auto& entry : members) {
            const Eigen::Index index = indices_[entry.first] = std::ssize(indices_);
            counts_[index] = static_cast<double>(entry.second.size());
            for (const std::size_t row : entry.second)
                residuals.row(row) = ((rowOf(features, row).cast<double>() - means.row(index)) * scale_).cast<T>();
        }
        origin_ = counts_ * means / samples_;
        whitening_ = whiteningOf(residuals, options.shrinks, job);
        means_ = whitening_.factor.product(RowMajor<T>(((means.rowwise() - origin_) * scale_).cast<T>()), job);
        meanProducts_ = Factor<T>(means_.transpose());
        meanSquares_ = means_.rowwise().squaredNorm().transpose().template cast<double>();
        weights_ = Eigen::RowVectorXd::Ones(means.rows());
        if (options.measuresAll) fitBetweenClasses(job);
        if (!options.scalesClasses) return;
        const RowMajor<T> whitened = whitening_.factor.product(residuals, job, "Measuring the classes' sizes");
        weights_ = inverseRadii(whitened.rowwise().norm().template cast<double>(), members);
    }

    std::vector<Distances> measure(const Matrix<float>& features, std::span<const int> ownClasses) const {
        RowMajor<T> points(features.rows(), features.columns());
        for (std::size_t i = 0; i < features.rows(); ++i)
            points.row(i) = ((rowOf(features, i).cast<double>() - origin_) * scale_).cast<T>();
        points = whitening_.factor.product(points);
        const RowMajor<double> products = meanProducts_.product(points).template cast<double>();
        const Eigen::VectorXd explained =
            between_.depth() == 0
                ? Eigen::VectorXd::Zero(points.rows()).eval()
                : between_.product(RowMajor<double>(products * shares_.asDiagonal())).rowwise().squaredNorm();
        std::vector<Distances> distances;
        for (Eigen::Index i = 0; i < points.rows(); ++i) {
            const Eigen::RowVectorXd point = points.row(i).template cast<double>();
            const double overall = std::max(point.squaredNorm() - explained[i], 1e-6 * point.squaredNorm());
            distances.push_back(ownClasses.empty()
                                    ? ofNew(point, products.row(i), overall)
                                    : ofLeftOut(point, products.row(i), overall, indices_.at(ownClasses[i])));
        }
        return distances;
    }

    NamedArrays arrays() const {
        const auto floatsOf = [](const auto& values) {
            Matrix<float> floats(values.rows(), values.cols());
            asEigen(floats) = values.template cast<float>();
            return floats;
        };
        const RowMajor<T> scaled = RowMajor<T>::Identity(origin_.size(), origin_.size()) * static_cast<T>(scale_);
        NamedArrays all{{"origin", floatsOf(origin_)},
                        {"whitening", floatsOf(whitening_.factor.product(scaled))},
                        {"class_means", floatsOf(means_)},
                        {"class_factors", floatsOf(weights_)}};
        if (between_.depth() == 0) return all;
        const RowMajor<double> weighted = means_.transpose().template cast<double>() * shares_.asDiagonal();
        all["between_classes"] = floatsOf(between_.product(weighted));
        return all;
    }

private:
    using Row = Eigen::Ref<const Eigen::RowVectorXd>;

    /// After whitening, the covariance of all the samples is I + Mᵀ S² M, where M has the class means and S² their
    /// shares. Woodbury's identity inverts that through a matrix with one row for each class.
    void fitBetweenClasses(const Job& job) {
        shares_ = (counts_ * (1 - whitening_.shrinkage) / samples_).cwiseSqrt();
        meansGram_ = gramOf(RowMajor<double>(means_.transpose().template cast<double>()), job);
        RowMajor<double> inner = shares_.asDiagonal() * meansGram_ * shares_.asDiagonal();
        inner.diagonal().array() += 1;
        between_ = inverseRootOf(std::move(inner), job);
    }

    Eigen::RowVectorXd offsetFrom(Eigen::Index index, const Row& point) const {
        return point - means_.row(index).template cast<double>();
    }

    /// The identity ‖x − m‖² = ‖x‖² + ‖m‖² − 2 m·x gives all the classes from one product, but it loses digits.
    Eigen::RowVectorXd roughSquares(const Row& point, const Row& products) const {
        return (meanSquares_ - 2 * products).array() + point.squaredNorm();
    }

    Distances ofNew(const Row& point, const Row& products, double overall) const {
        Eigen::Index nearest = 0;
        roughSquares(point, products).cwiseProduct(weights_).minCoeff(&nearest);
        return {std::sqrt(offsetFrom(nearest, point).squaredNorm() * weights_[nearest]), point.norm(),
                std::sqrt(overall)};
    }

    /// Leaving a sample out takes β r rᵀ from a covariance, where r is its residual. After whitening, that adds
    /// β (v·r)²/(1 − β ‖r‖²) to the squared length of any v. The means also move away from the sample.
    Distances ofLeftOut(const Row& point, const Row& products, double overall, Eigen::Index own) const {
        const auto gainOf = [&](double growth, double square) {
            const double beta = growth * (1 - whitening_.shrinkage) / samples_;
            return beta / std::max(1 - beta * square, 1e-6);
        };
        const Eigen::RowVectorXd residual = offsetFrom(own, point);
        const double square = residual.squaredNorm();
        const double ownGrowth = counts_[own] > 1 ? counts_[own] / (counts_[own] - 1) : 0;
        const double gain = gainOf(ownGrowth, square);
        const double along = point.dot(residual);
        Eigen::RowVectorXd squares = roughSquares(point, products).cwiseMax(0);
        squares.array() += gain * ((meansGram_.row(own) - products).array() + along).square();
        squares[own] = counts_[own] > 1 ? ownGrowth * ownGrowth * square * (1 + gain * square)
                                        : std::numeric_limits<double>::infinity();
        const double growth = samples_ / (samples_ - 1);
        return {std::sqrt(squares.cwiseProduct(weights_).minCoeff()),
                growth * std::sqrt(point.squaredNorm() + gain * along * along),
                growth * std::sqrt(overall * (1 + gainOf(growth, overall) * overall))};
    }

    double samples_;
    std::map<int, Eigen::Index> indices_;  ///< of each class in the arrays below
    Eigen::RowVectorXd counts_;
    Eigen::RowVectorXd origin_;
    double scale_ = 1;
    Whitening<T> whitening_;
    RowMajor<T> means_;
    Factor<T> meanProducts_;
    Eigen::RowVectorXd meanSquares_;
    Eigen::RowVectorXd weights_;  ///< the factor on each class's squared distance
    // These three are filled under DistanceOptions::measuresAll.
    Eigen::RowVectorXd shares_;
    RowMajor<double> meansGram_;
    Factor<double> between_;
};

bool varies(const Matrix<float>& features, const Rows& rows) {
    return std::ranges::any_of(rows, [&](std::size_t row) { return rowOf(features, row) != rowOf(features, rows[0]); });
}

}  // namespace

std::optional<NearestClassDistance> NearestClassDistance::fit(const Matrix<float>& features,
                                                              const std::vector<int>& classes,
                                                              const DistanceOptions& options, const Job& job) {
    Members members;
    for (std::size_t row = 0; row < features.rows(); ++row) members[classes[row]].push_back(row);
    if (std::ranges::none_of(members, [&](const auto& entry) { return varies(features, entry.second); }))
        return std::nullopt;

    NearestClassDistance distance;
    const auto fitIn = [&](auto precision) {
        const auto model = std::make_shared<WhitenedClasses<decltype(precision)>>(features, members, options, job);
        distance.measure_ = [model](const auto& points, auto ownClasses) { return model->measure(points, ownClasses); };
        distance.arrays_ = [model] { return model->arrays(); };
    };
    options.shrinks&& features.columns() >= kLeastWidthForFloat ? fitIn(float()) : fitIn(double());
    distance.cost_ = static_cast<double>(features.columns() * (features.columns() + members.size()));
    return distance;
}

std::vector<double> NearestClassDistance::operator()(const Matrix<float>& features) const {
    return collect<double>(measure(features), [](const Distances& distances) { return distances.toClass; });
}

}  // namespace beliefscope
