// The fast decision-boundary detector of Liu and Qin (2024).

#include <mutex>

#include "core/learn/eigen.h"
#include "core/methods/feature_space.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

class Fdbd : public FittedMethod {
public:
    explicit Fdbd(const FitInput& input)
        : weights_(input.lastLayer.weights), centre_(input.outputs.features, input.rows), gaps_(weights_.rows()) {}

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{softmaxBeliefs(outputs.logits)};
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const auto logits = outputs.logits.row(i);
            const int top = argmax(logits);
            const Eigen::VectorXf& apart = gapsFrom(top);
            double sum = 0;
            for (int k = 0; k < outputs.classCount(); ++k) {
                if (apart[k] > 0) sum += (double{logits[top]} - logits[k]) / apart[k];
            }
            result.novelty.push_back(-sum / (outputs.classCount() - 1) / centre_.distanceOf(outputs.features.row(i)));
        }
        return result;
    }

    double cost() const override { return static_cast<double>(weights_.rows() + weights_.columns()); }

private:
    struct Gaps {
        std::once_flag isKnown;
        Eigen::VectorXf toEachClass;
    };

    /// The distances ‖w_t − wₖ‖ are measured when a sample first has the top class t.
    const Eigen::VectorXf& gapsFrom(int top) const {
        Gaps& gaps = gaps_[top];
        std::call_once(gaps.isKnown, [&] {
            const auto weights = asEigen(weights_);
            gaps.toEachClass.resize(weights.rows());
            for (Eigen::Index k = 0; k < weights.rows(); ++k)
                gaps.toEachClass[k] = (weights.row(top) - weights.row(k)).norm();
        });
        return gaps.toEachClass;
    }

    Matrix<float> weights_;
    FeatureCentre centre_;
    mutable std::vector<Gaps> gaps_;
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
