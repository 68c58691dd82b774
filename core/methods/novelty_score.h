#pragma once

#include <algorithm>
#include <array>

#include "core/learn/neighbour_search.h"
#include "core/methods/class_distance.h"
#include "core/methods/feature_space.h"
#include "core/methods/method.h"

namespace beliefscope {

/// Returns mean(o) − max(o) for each row. It is highest where no class stands out.
std::vector<double> flatness(const Matrix<float>& logits);

/// Measures how unlike the reference set a sample is. With u = f/‖f‖, it is a weighted sum of five terms:
///
/// - the flatness of the logits, divided by ‖f − μ‖;
/// - that flatness divided by the Mahalanobis distance of u from the overall mean;
/// - the Mahalanobis distance of u to the nearest class mean, scaled a little to each class;
/// - that distance divided by the one under the covariance of all classes together, which is high between classes;
/// - the distance from u to the nearest reference sample.
///
/// Each term is standardised on the reference samples, each of them left out of the fit in turn. So the whole reference
/// set both fits and calibrates the score. The first two terms get more weight if the features separate the classes
/// well, or if each class has few samples. docs/methods.md has the weights, and the cases of two classes and of few
/// features.
class NoveltyScore {
public:
    /// Fits on `rows`, which must be in random order. A sample without a label counts as its predicted class.
    NoveltyScore(const FitInput& input, const Rows& rows);

    std::vector<double> operator()(const Outputs& outputs) const { return combined(termsOf(outputs, {})); }

    /// Returns the score of each of the fit's rows when it is left out. These have mean 0 and deviation 1.
    const std::vector<double>& leftOut() const { return leftOut_; }

    double cost() const { return distance_ ? distance_->cost() + neighbours_->cost() : 0; }

    /// See FittedMethod::arrays.
    NamedArrays arrays() const;

    /// Returns false if no term varies. The score is then 0 everywhere.
    bool isUsable() const {
        return std::ranges::any_of(weights_, [](double weight) { return weight != 0; });
    }

private:
    using Terms = std::array<double, 5>;

    static Terms plannedWeights(const FitInput& input, double perClass, double separation);
    /// `places` is empty for new samples. For the fit's own samples it has their places in its rows.
    std::vector<Terms> termsOf(const Outputs& outputs, std::span<const std::size_t> places) const;
    void standardise(const std::vector<Terms>& terms, const Terms& planned);
    std::vector<double> combined(const std::vector<Terms>& terms) const;

    std::vector<int> classes_;  ///< of the fit's rows
    std::optional<NearestClassDistance> distance_;
    std::optional<NeighbourSearch> neighbours_;
    std::optional<FeatureCentre> centre_;
    Terms weights_{};
    double offset_ = 0;
    std::vector<double> leftOut_;
};

}  // namespace beliefscope
