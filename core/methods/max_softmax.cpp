// The baseline of Hendrycks and Gimpel (2017).

#include "core/methods/score_method.h"

namespace beliefscope {

Method maxSoftmaxMethod() {
    return {.name = "msp",
            .title = "Max softmax",
            .description =
                "The usual baseline. It always answers with the top class, and is more uncertain the more its "
                "probability falls short of 1. It cannot tell an ambiguous image from an unknown one.",
            .formula = "uncertainty = 1 − max softmax(o)",
            .kind = MethodKind::Score,
            .fit = [](const FitInput&) {
                return std::make_unique<LogitScore>([](auto logits) { return oneMinusLargest(softmax(logits)); });
            }};
}

}  // namespace beliefscope
