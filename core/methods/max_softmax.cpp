// The baseline of Hendrycks and Gimpel (2017).

#include <numeric>

#include "core/methods/logit_score.h"

namespace beliefscope {
namespace {

/// Sums the other classes: 1 − max p would round to 0 for all confident samples, and tie them.
double oneMinusMaxSoftmax(std::span<const float> logits) {
    std::vector<double> probabilities = softmax(logits);
    probabilities[argmax(logits)] = 0;
    return std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
}

}  // namespace

Method maxSoftmaxMethod() {
    return {.name = "msp",
            .title = "Max softmax",
            .description =
                "The usual baseline. It always answers with the top class, and doubts it as far as its "
                "probability falls short of 1. It cannot tell an ambiguous image from an unknown one.",
            .formula = "uncertainty = 1 − max softmax(o)",
            .kind = MethodKind::Score,
            .fit = [](const FitInput&) { return std::make_unique<LogitScore>(oneMinusMaxSoftmax); }};
}

}  // namespace beliefscope
