// Temperature scaling (Guo, Pleiss, Sun and Weinberger 2017).

#include "core/methods/score_method.h"
#include "core/methods/temperature_fit.h"

namespace beliefscope {
namespace {

std::unique_ptr<FittedMethod> fitScaled(const FitInput& input) {
    std::vector<std::string> warnings;
    const double temperature = temperatureFor(input, warnings);
    auto fitted = std::make_unique<LogitScore>(
        [temperature](auto logits) { return oneMinusLargest(softmax(logits, temperature)); }, temperature);
    fitted->warnings = std::move(warnings);
    fitted->fittedValues = {{"temperature", temperature}};
    return fitted;
}

}  // namespace

Method temperatureMethod() {
    return {.name = "temperature",
            .title = "Temperature scaling",
            .description =
                "Max softmax, after the probabilities are softened so that they match how often the model is right on "
                "the reference set.",
            .formula = "uncertainty = 1 − max softmax(o/T)",
            .kind = MethodKind::Score,
            .needs = {.reference = true, .labels = true},
            .fit = fitScaled};
}

}  // namespace beliefscope
