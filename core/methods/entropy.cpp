#include "core/methods/score_method.h"

namespace beliefscope {

Method entropyMethod() {
    return {.name = "entropy",
            .title = "Entropy",
            .description =
                "Always answers with the top class, and is more uncertain the more the probabilities are spread over "
                "all the classes.",
            .formula = "uncertainty = −Σ pₖ log pₖ",
            .kind = MethodKind::Score,
            .fit = [](const FitInput&) {
                return std::make_unique<LogitScore>([](auto logits) { return entropy(softmax(logits)); });
            }};
}

}  // namespace beliefscope
