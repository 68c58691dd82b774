#pragma once

#include "core/methods/mahalanobis.h"
#include "core/methods/method.h"

namespace beliefscope {

/// From so many on, features are compared by their direction alone.
inline constexpr std::size_t kManyFeatures = 16;

/// How unlike the reference set a sample is: the flatness of its logits, mean(o) − max(o), plus the Mahalanobis
/// distance of f/‖f‖ to the nearest class mean, each divided by its standard deviation.
///
/// With fewer than 16 features it is the distance alone, on f itself. With no features, or under five samples a
/// class, it is flatness alone. With two classes flatness only measures ambiguity, and is left out.
class NoveltyScore {
public:
    NoveltyScore() = default;
    /// Fits on `rows`, which are in random order. Predicted classes stand in for missing labels.
    NoveltyScore(const FitInput& input, const Rows& rows);

    std::vector<double> operator()(const Outputs& outputs) const;

    /// False where no term is left; the score is then 0 everywhere.
    bool isUsable() const { return flatnessWeight_ > 0 || distance_; }
    const std::string& whyUnusable() const { return whyUnusable_; }

private:
    std::optional<NearestClassDistance> distance_;
    double distanceWeight_ = 0;
    double flatnessWeight_ = 0;
    double offset_ = 0;  ///< centres the score, so that those of different cross-fitting folds can be ranked together
    std::string whyUnusable_;
};

}  // namespace beliefscope
