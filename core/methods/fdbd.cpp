// The fast decision-boundary detector of Liu and Qin (2024).

#include "core/learn/eigen.h"
#include "core/methods/feature_space.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

class Fdbd : public FittedMethod {
public:
    explicit Fdbd(const FitInput& input)
        : weights_(input.lastLayer.weights), centre_(input.outputs.features, input.rows) {}

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{softmaxBeliefs(outputs.logits)};
        const auto weights = asEigen(weights_);
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const auto logits = outputs.logits.row(i);
            const int top = argmax(logits);
            double sum = 0;
            for (int k = 0; k < outputs.classCount(); ++k) {
                const double apart = (weights.row(top) - weights.row(k)).norm();
                if (apart > 0) sum += (double{logits[top]} - logits[k]) / apart;
            }
            result.novelty.push_back(-sum / (outputs.classCount() - 1) / centre_.distanceOf(outputs.features.row(i)));
        }
        return result;
    }

    double cost() const override { return static_cast<double>(weights_.values().size()); }

private:
    Matrix<float> weights_;
    FeatureCentre centre_;
};

}  // namespace

Method fdbdMethod() {
    return {.name = "fdbd",
            .title = "fDBD",
            .description =
                "Distance to the decision boundaries. It always answers with the top class, and is uncertain when the "
                "features lie near a border with another class, relative to their distance from the mean.",
            .formula = "uncertainty = −mean over k ≠ t of (o_t − oₖ)/‖w_t − wₖ‖, divided by ‖f − μ‖",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.reference = true, .features = true, .lastLayer = true},
            .fit = [](const FitInput& input) { return std::make_unique<Fdbd>(input); }};
}

}  // namespace beliefscope
