// The generalised entropy of Liu, Lochman and Zach (2023), over all classes.

#include <cmath>

#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

double generalisedEntropy(std::span<const float> logits) {
    const std::vector<double> p = softmax(logits);
    const int top = argmax(logits);
    double sum = 0;
    for (int k = 0; k < std::ssize(p); ++k) sum += std::pow(p[k] * (k == top ? oneMinusLargest(p) : 1 - p[k]), 0.1);
    return sum;
}

}  // namespace

Method genMethod() {
    return {.name = "gen",
            .title = "GEN",
            .description =
                "Generalised entropy. It always answers with the top class, and heeds even very small probabilities of "
                "the others. It does well on models with many classes.",
            .formula = "uncertainty = Σ (pₖ (1 − pₖ))^0.1",
            .kind = MethodKind::Score,
            .fit = [](const FitInput&) { return std::make_unique<LogitScore>(generalisedEntropy); }};
}

}  // namespace beliefscope
