// The score of Lee, Lee, Lee and Shin (2018), on the last layer alone and with no change to the input.

#include "core/methods/class_distance.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

Parameter covarianceParameter() {
    return {.name = "covariance",
            .title = "Covariance",
            .help =
                "ledoit-wolf is steadied for a small reference set. plain, as published, takes many more samples than "
                "features.",
            .choices = {"ledoit-wolf", "plain"}};
}

class Mahalanobis : public FittedMethod {
public:
    explicit Mahalanobis(const FitInput& input)
        : distance_(NearestClassDistance::fit(input.outputs.features.select(input.rows), input.classesOf(input.rows),
                                              {.shrinks = valueOf(covarianceParameter(), input.parameters) == 0},
                                              input.job)) {
        if (!distance_)
            warnings.emplace_back("No reference sample differs from its class mean, so all distances are 0.");
    }

    Assessment assess(const Outputs& outputs) const override {
        return {softmaxBeliefs(outputs.logits),
                distance_ ? (*distance_)(outputs.features) : std::vector<double>(outputs.size())};
    }

    double cost() const override { return distance_ ? distance_->cost() : 0; }

private:
    std::optional<NearestClassDistance> distance_;
};

}  // namespace

Method mahalanobisMethod() {
    return {.name = "mahalanobis",
            .title = "Mahalanobis distance",
            .description =
                "Always answers with the top class, and is more uncertain the farther the features lie from the "
                "nearest class, measured by how the reference set varies.",
            .formula = "uncertainty = min over k of √((f − μₖ)ᵀ Σ⁻¹ (f − μₖ))",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.reference = true, .features = true},
            .parameters = {covarianceParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Mahalanobis>(input); }};
}

}  // namespace beliefscope
