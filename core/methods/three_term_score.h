#pragma once

#include "core/methods/class_distance.h"
#include "core/methods/feature_space.h"
#include "core/methods/method.h"

namespace beliefscope {

/// The novelty score of saved fits of format 1. It adds three terms, each divided by its standard deviation:
///
/// - the flatness of the logits, mean(o) − max(o);
/// - that flatness divided by ‖f − μ‖, which is high for a sample that lies far out and yet favours no class;
/// - the Mahalanobis distance of f/‖f‖ to the nearest class mean, scaled a little to each class.
///
/// With fewer than 16 features, the score is only the distance, measured on f itself. With no features, or fewer than
/// five samples per class, it is only the flatness. With two classes the flatness is left out, because it then measures
/// nothing but ambiguity.
class ThreeTermScore {
public:
    /// Fits on `rows`, which must be in random order. A sample without a label counts as its predicted class.
    ThreeTermScore(const FitInput& input, const Rows& rows);

    std::vector<double> operator()(const Outputs& outputs) const;
    double cost() const { return distance_ ? distance_->cost() : 0; }

    /// See FittedMethod::arrays.
    NamedArrays arrays() const;

    /// Returns false if none of the terms could be fitted. The score is then 0 everywhere.
    bool isUsable() const { return flatnessWeight_ > 0 || distance_; }

private:
    std::vector<double> relativeFlatness(const Outputs& outputs) const;

    std::optional<NearestClassDistance> distance_;
    FeatureCentre centre_;
    double distanceWeight_ = 0;
    double flatnessWeight_ = 0;
    double relativeWeight_ = 0;
    /// Centres the score, so that scores from different cross-fitting folds can be ranked together.
    double offset_ = 0;
};

}  // namespace beliefscope
