// The MaxLogit-pNorm of Cattelan and Silva (2024), which ranks a model's errors where its softmax does that badly.
#include <cmath>

#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

constexpr int kLargestPower = 10;

Parameter powerParameter() {
    return {.name = "p",
            .title = "Power p",
            .help =
                "The norm that the logits are divided by. Automatic takes the one that ranks the reference set's "
                "errors best, or max softmax if that is better still.",
            .maximum = kLargestPower,
            .step = 1,
            .decimals = 0,
            .minimumLabel = "automatic"};
}

/// Returns −max(z)/‖z‖ₚ for the centred logits z. A power of 0 stands for max softmax.
double normedDoubt(std::span<const float> logits, int power) {
    if (power == 0) return oneMinusLargest(softmax(logits));
    const double centre = std::accumulate(logits.begin(), logits.end(), 0.0) / static_cast<double>(logits.size());
    const double top = std::ranges::max(logits) - centre;
    if (top <= 0) return 0;
    double sum = 0;
    for (const float logit : logits) sum += std::pow(std::abs(logit - centre) / top, power);
    return -std::pow(sum, -1.0 / power);
}

/// Returns the area under the risk–coverage curve: the mean error rate among the 1, 2, 3, … least doubtful samples.
double areaUnderRisk(const FitInput& input, const Rows& rows, int power) {
    auto answers = collect<std::pair<double, bool>>(rows, [&](std::size_t row) {
        const auto logits = input.outputs.logits.row(row);
        return std::pair(normedDoubt(logits, power), argmax(logits) != input.labels[row]);
    });
    std::ranges::stable_sort(answers, {}, &std::pair<double, bool>::first);
    double errors = 0;
    double area = 0;
    for (double accepted = 0; const auto& answer : answers) area += (errors += answer.second ? 1 : 0) / ++accepted;
    return area;
}

int bestPower(const FitInput& input) {
    // The centred logits of two classes are ±z, which every norm makes the same.
    if (input.classCount() == 2) return 0;
    // The folds of a cross-fit are ranked together, so they must not choose different scales.
    if (input.isFold) return 2;
    Rows labelled = input.rows;
    std::erase_if(labelled, [&](std::size_t row) { return input.labels[row] < 0; });
    labelled = subsample(std::max(2000, 200'000 / input.classCount()), std::move(labelled));
    std::vector<double> areas;
    for (int power = 0; power <= kLargestPower; ++power) {
        input.job.throwIfStopped();
        areas.push_back(areaUnderRisk(input, labelled, power));
    }
    return static_cast<int>(std::ranges::min_element(areas) - areas.begin());
}

std::unique_ptr<FittedMethod> fitNormed(const FitInput& input) {
    const auto asked = static_cast<int>(valueOf(powerParameter(), input.parameters));
    const int power = asked > 0 ? asked : bestPower(input);
    auto fitted = std::make_unique<LogitScore>([power](auto logits) { return normedDoubt(logits, power); });
    fitted->fittedValues = {{"p", static_cast<double>(power)}};
    return fitted;
}

}  // namespace

Method maxLogitPNormMethod() {
    return {.name = "pnorm",
            .title = "MaxLogit-pNorm",
            .description =
                "Always answers with the top class, and is uncertain where its logit stands out little from the rest, "
                "whatever their scale. It is made for rejecting errors.",
            .formula = "uncertainty = −max(z)/‖z‖ₚ, with z = o − mean(o)",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.reference = true},
            .parameters = {powerParameter()},
            .fit = fitNormed};
}

}  // namespace beliefscope
