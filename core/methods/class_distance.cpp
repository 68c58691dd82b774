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
                    const Job& job) {
        const RowMajor<double> means = classMeans(features, members);
        origin_ = means.colwise().mean();
        // Features may be of any size, and their fourth powers must fit in a float.
        scale_ = 1 / double{asEigen(features).cwiseAbs().maxCoeff()};
        RowMajor<T> residuals(features.rows(), features.columns());
        Eigen::Index index = 0;
        for (const auto& entry : members) {
            for (const std::size_t row : entry.second)
                residuals.row(row) = ((rowOf(features, row).cast<double>() - means.row(index)) * scale_).cast<T>();
            ++index;
        }
        whitening_ = whiteningOf(residuals, options.shrinks, job);
        means_ = whitening_.product(RowMajor<T>(((means.rowwise() - origin_) * scale_).cast<T>()), job);
        meanTerms_ = Factor<T>(-2 * means_.transpose());
        meanSquares_ = means_.rowwise().squaredNorm().transpose();
        weights_ = Eigen::RowVectorXd::Ones(means.rows());
        if (!options.scalesClasses) return;
        const RowMajor<T> whitened = whitening_.product(residuals, job, "Measuring the classes' sizes");
        weights_ = inverseRadii(whitened.rowwise().norm().template cast<double>(), members);
    }

    std::vector<double> operator()(const Matrix<float>& features) const {
        RowMajor<T> points(features.rows(), features.columns());
        for (std::size_t i = 0; i < features.rows(); ++i)
            points.row(i) = ((rowOf(features, i).cast<double>() - origin_) * scale_).cast<T>();
        points = whitening_.product(points);
        // The identity ‖x − m‖² = ‖x‖² + ‖m‖² − 2 m·x finds the nearest class with one product. It loses digits, so
        // that one distance is then taken directly.
        const RowMajor<T> terms = meanTerms_.product(points);
        std::vector<double> distances(features.rows());
        for (Eigen::Index i = 0; i < points.rows(); ++i) {
            const auto squares = (terms.row(i) + meanSquares_).array() + points.row(i).squaredNorm();
            Eigen::Index nearest = 0;
            (squares.template cast<double>() * weights_.array()).minCoeff(&nearest);
            const auto offset = (points.row(i) - means_.row(nearest)).template cast<double>();
            distances[i] = std::sqrt(offset.squaredNorm() * weights_[nearest]);
        }
        return distances;
    }

private:
    Eigen::RowVectorXd origin_;
    double scale_ = 1;
    Factor<T> whitening_;
    RowMajor<T> means_;
    Factor<T> meanTerms_;
    Eigen::RowVectorX<T> meanSquares_;
    Eigen::RowVectorXd weights_;  ///< the factor on each class's squared distance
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
        distance.distances_ = [model](const Matrix<float>& points) { return (*model)(points); };
    };
    options.shrinks&& features.columns() >= kLeastWidthForFloat ? fitIn(float()) : fitIn(double());
    distance.cost_ = static_cast<double>(features.columns() * (features.columns() + members.size()));
    return distance;
}

}  // namespace beliefscope
