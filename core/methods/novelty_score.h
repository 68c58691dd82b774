#pragma once

#include "core/methods/class_distance.h"
#include "core/methods/feature_space.h"
#include "core/methods/method.h"

namespace beliefscope {

/// How unlike the reference set a sample is. It adds three terms, each divided by its standard deviation:
///
/// - the flatness of the logits, mean(o) − max(o);
/// - that flatness over ‖f − μ‖, which is high for a sample that lies far out and yet favours no class;
/// - the Mahalanobis distance of f/‖f‖ to the nearest class mean, scaled a little to each class.
///
/// With fewer than 16 features it is the plain distance alone, on f itself. With no features, or under five samples a
/// class, it is flatness alone. With two classes flatness only measures ambiguity, and is left out.
class NoveltyScore {
public:
    NoveltyScore() = default;
    /// Fits on `rows`, which are in random order. Predicted classes stand in for missing labels.
    NoveltyScore(const FitInput& input, const Rows& rows);

    std::vector<double> operator()(const Outputs& outputs) const;
    double cost() const { return distance_ ? distance_->cost() : 0; }

    /// False where no term is left; the score is then 0 everywhere.
    bool isUsable() const { return flatnessWeight_ > 0 || distance_; }
    const std::string& whyUnusable() const { return whyUnusable_; }

private:
    std::vector<double> relativeFlatness(const Outputs& outputs) const;

    std::optional<NearestClassDistance> distance_;
    FeatureCentre centre_;
    double distanceWeight_ = 0;
    double flatnessWeight_ = 0;
    double relativeWeight_ = 0;
    double offset_ = 0;  ///< centres the score, so that those of different cross-fitting folds can be ranked together
    std::string whyUnusable_;
};

}  // namespace beliefscope
