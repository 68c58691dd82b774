#include "core/methods/novelty_score.h"

#include <cmath>
#include <map>
#include <set>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

/// With fewer samples in each class, the class means are not used.
constexpr std::size_t kFewPerClass = 3;
/// From this many on, the class distances have their full weight.
constexpr std::size_t kManyPerClass = 15;

/// The nearest sample is looked for among at most this many for each feature, so it costs about what whitening does.
constexpr std::size_t kKnownPerFeature = 32;
constexpr std::size_t kMostKnownForNovelty = 2000;

/// The classes count as fully separated when their means explain this share of the variance.
constexpr double kFullSeparation = 2.0 / 3;

/// Returns the share of the points' variance that their class means explain.
double varianceBetweenClasses(const Matrix<float>& points, const std::vector<int>& classes) {
    const Eigen::RowVectorXd centre = asEigen(points).cast<double>().colwise().mean();
    std::map<int, std::pair<double, Eigen::RowVectorXd>> sums;
    double total = 0;
    for (Eigen::Index i = 0; i < std::ssize(classes); ++i) {
        const Eigen::RowVectorXd offset = asEigen(points).row(i).cast<double>() - centre;
        auto& [count, sum] = sums.try_emplace(classes[i], 0, Eigen::RowVectorXd::Zero(centre.size())).first->second;
        ++count;
        sum += offset;
        total += offset.squaredNorm();
    }
    double between = 0;
    for (const auto& [k, own] : sums) between += own.second.squaredNorm() / own.first;
    return total > 0 ? between / total : 0;
}

}  // namespace

std::vector<double> flatness(const Matrix<float>& logits) {
    std::vector<double> values(logits.rows());
    for (std::size_t i = 0; i < logits.rows(); ++i) {
        const auto row = logits.row(i);
        values[i] = std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size()) - row[argmax(row)];
    }
    return values;
}

NoveltyScore::Terms NoveltyScore::plannedWeights(const FitInput& input, double perClass, double separation) {
    const auto between = [](Terms from, const Terms& to, double share) {
        for (std::size_t t = 0; t < from.size(); ++t) from[t] = std::lerp(from[t], to[t], std::clamp(share, 0.0, 1.0));
        return from;
    };
    const bool isWide = input.outputs.features.columns() >= kManyFeatures;
    const Terms withFew = isWide ? Terms{2, 4, 0, 0, 1} : Terms{1, 0, 0, 0, 0};
    const Terms withMany =
        isWide ? between({1, 2.5, 2.25, 1.5, 2.75}, {2.25, 5, 1.5, 1, 0.25}, separation / kFullSeparation)
               : Terms{0, 0, 1, 0, 0};
    Terms weights = between(withFew, withMany, (perClass - kFewPerClass) / (kManyPerClass - kFewPerClass));
    // With two classes, flatness measures nothing but ambiguity.
    if (input.classCount() == 2) weights[0] = weights[1] = 0;
    return weights;
}

NoveltyScore::NoveltyScore(const FitInput& input, const Rows& rows) : classes_(input.classesOf(rows)) {
    if (rows.empty()) return;
    const std::size_t present = std::set(classes_.begin(), classes_.end()).size();
    if (rows.size() < kFewPerClass * present) std::ranges::fill(classes_, 0);
    const std::size_t width = input.outputs.features.columns();
    Terms planned{input.classCount() > 2 ? 1.0 : 0};
    if (width > 0 && rows.size() >= kFewPerClass) {
        const Matrix<float> points = normalisedIfWide(input.outputs.features.select(rows));
        distance_ = NearestClassDistance::fit(
            points, classes_, {.scalesClasses = width >= kManyFeatures, .measuresAll = true}, input.job);
        if (distance_)
            planned = plannedWeights(input, static_cast<double>(rows.size()) / static_cast<double>(present),
                                     varianceBetweenClasses(points, classes_));
        if (width >= kManyFeatures) centre_.emplace(input.outputs.features, rows);
        // The neighbours have no weight among a few features, so the least number will do.
        const std::size_t known = width < kManyFeatures ? 2 : std::min(kKnownPerFeature * width, kMostKnownForNovelty);
        neighbours_.emplace(points.select(rowRange(0, std::min(known, rows.size()))));
    }
    std::vector<Terms> terms(rows.size());
    parallelFor(rows.size(), 240, input.job, "Calibrating the novelty score", [&](std::size_t begin, std::size_t end) {
        const Outputs some = input.outputs.select(std::span(rows).subspan(begin, end - begin));
        std::ranges::copy(termsOf(some, rowRange(begin, end)), &terms[begin]);
    });
    standardise(terms, planned);
    leftOut_ = combined(terms);
}

std::vector<NoveltyScore::Terms> NoveltyScore::termsOf(const Outputs& outputs,
                                                       std::span<const std::size_t> places) const {
    auto terms = collect<Terms>(flatness(outputs.logits), [](double flat) { return Terms{flat}; });
    if (!distance_) return terms;
    constexpr double kTiny = 1e-9;
    const Matrix<float> points = normalisedIfWide(outputs.features);
    const std::vector<Distances> distances = distance_->measure(points, select(classes_, places));
    const Matrix<Near> nearest = neighbours_->nearestTo(points, places.empty() ? 1 : 2);
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const auto [toClass, toCentre, overall] = distances[i];
        const bool findsItself = !places.empty() && nearest(i, 0).index == places[i];
        const double flat = terms[i][0];
        terms[i] = {flat / (centre_ ? centre_->distanceOf(outputs.features.row(i)) : 1), flat / (toCentre + kTiny),
                    toClass, toClass / (overall + kTiny), std::sqrt(nearest(i, findsItself ? 1 : 0).square)};
    }
    return terms;
}

NamedArrays NoveltyScore::arrays() const {
    NamedArrays all = distance_ ? distance_->arrays() : NamedArrays();
    const bool isRelative = distance_ && centre_;
    const std::array names{isRelative ? "relative_flatness" : "flatness", "whitened_flatness", "class_distance",
                           "distance_ratio", "neighbour_distance"};
    for (std::size_t t = 0; t < names.size(); ++t) all[std::string("weight_of_") + names[t]] = asOneCell(weights_[t]);
    all["offset"] = asOneCell(offset_);
    if (centre_) all["centre"] = asOneRow(centre_->mean());
    if (neighbours_) all["neighbours"] = neighbours_->known();
    return all;
}

/// A term that varies only by rounding error is dropped.
void NoveltyScore::standardise(const std::vector<Terms>& terms, const Terms& planned) {
    for (std::size_t t = 0; t < planned.size(); ++t) {
        const auto values = collect<double>(terms, [t](const Terms& one) { return one[t]; });
        const double spread = standardDeviation(values);
        weights_[t] = spread > 1e-6 * std::abs(mean(values)) ? planned[t] / spread : 0;
    }
    const double spread = standardDeviation(combined(terms));
    for (double& weight : weights_) weight = spread > 0 ? weight / spread : 0;
    offset_ = mean(combined(terms));
}

std::vector<double> NoveltyScore::combined(const std::vector<Terms>& terms) const {
    return collect<double>(terms, [&](const Terms& one) {
        return std::inner_product(one.begin(), one.end(), weights_.begin(), -offset_);
    });
}

}  // namespace beliefscope
