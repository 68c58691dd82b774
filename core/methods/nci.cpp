// The neural-collapse detector of Liu and Qin (2025), without its term for the features' length.

#include "core/methods/feature_space.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

class Nci : public FittedMethod {
public:
    explicit Nci(const FitInput& input)
        : weights_(input.lastLayer.weights), centre_(input.outputs.features, input.rows) {}

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{softmaxBeliefs(outputs.logits)};
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const auto features = outputs.features.row(i);
            const auto ofTop = weights_.row(argmax(outputs.logits.row(i)));
            result.novelty.push_back(-centre_.along(ofTop, features) / centre_.distanceOf(features));
        }
        return result;
    }

private:
    Matrix<float> weights_;
    FeatureCentre centre_;
};

}  // namespace

Method nciMethod() {
    return {.name = "nci",
            .title = "NCI",
            .description =
                "Inspired by neural collapse. It always answers with the top class, and is uncertain where the "
                "features do not point the way that this class's weights do.",
            .formula = "uncertainty = −w_t · (f − μ)/‖f − μ‖",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.trueLogits = true, .reference = true, .features = true, .lastLayer = true},
            .fit = [](const FitInput& input) { return std::make_unique<Nci>(input); }};
}

}  // namespace beliefscope
