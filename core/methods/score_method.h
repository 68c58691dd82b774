#pragma once

#include "core/base/statistics.h"
#include "core/methods/method.h"

namespace beliefscope {

/// Returns the model's softmax as masses on the single classes.
Beliefs softmaxBeliefs(const Matrix<float>& logits, double temperature = 1);

/// Returns 1 − max p as the sum of the other probabilities. Subtracting would round to 0 for all confident samples, and
/// they could no longer be ranked.
double oneMinusLargest(std::vector<double> probabilities);

/// A score method that needs nothing but one sample's logits.
class LogitScore : public FittedMethod {
public:
    using Score = std::function<double(std::span<const float> logits)>;
    /// The temperature applies only to the softmax that is reported as the beliefs. `score` gets the raw logits.
    explicit LogitScore(Score score, double temperature = 1) : score_(std::move(score)), temperature_(temperature) {}

    Assessment assess(const Outputs& outputs) const override;

private:
    Score score_;
    double temperature_;
};

}  // namespace beliefscope
