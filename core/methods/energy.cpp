// The energy score of Liu, Wang, Owens and Li (2020). It is constant for logarithms of probabilities.

#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

double energy(std::span<const float> logits) {
    return -logSumExp(logits);
}

}  // namespace

Method energyMethod() {
    return {.name = "energy",
            .title = "Energy",
            .description =
                "Always answers with the top class, and is uncertain where all the logits are low. It often finds "
                "out-of-domain images better than max softmax does.",
            .formula = "uncertainty = −log Σ exp(oₖ)",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.trueLogits = true},
            .fit = [](const FitInput&) { return std::make_unique<LogitScore>(energy); }};
}

}  // namespace beliefscope
