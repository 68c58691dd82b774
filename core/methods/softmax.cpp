// With the OWA rule, this is the partial classifier of Ma and Denœux (2021), which Xie (2022) calls PCBF.

#include "core/methods/score_method.h"

namespace beliefscope {

Method softmaxMethod() {
    return {.name = "softmax",
            .title = "Softmax with a rule",
            .description =
                "Takes the model's probabilities as they are, and lets the decision rule make sets of them. Under the "
                "largest-mass rule it is max softmax.",
            .formula = "m({k}) = softmax(o)ₖ",
            .fit = [](const FitInput&) {
                return std::make_unique<LogitScore>([](auto logits) { return oneMinusLargest(softmax(logits)); });
            }};
}

}  // namespace beliefscope
