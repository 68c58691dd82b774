#include "core/api/beliefscope/calibrated_belief.h"

#include "core/api/conversions.h"
#include "core/base/statistics.h"
#include "core/belief/rules.h"
#include "core/methods/catalogue.h"

namespace beliefscope {

struct CalibratedBelief::Fit {
    std::unique_ptr<FittedMethod> method;
    Chooser choose;
    std::size_t classCount = 0;
    std::size_t featureCount = 0;
};

CalibratedBelief::CalibratedBelief(const ReferenceOutputs& reference, double alpha, std::uint64_t seed) {
    const auto classCount = static_cast<int>(reference.classCount);
    require(classCount >= 2, "there must be two classes or more");
    const std::size_t rows = reference.logits.size() / reference.classCount;
    require(rows > 0 && rows * reference.classCount == reference.logits.size(),
            "the logits are not whole rows of classCount");
    require(reference.features.size() % rows == 0, "the features are not a row for each sample");
    require(reference.labels.empty() || reference.labels.size() == rows, "there is not a label for each sample");
    require(
        std::ranges::all_of(reference.labels, [&](int label) { return label >= kUnlabelled && label < classCount; }),
        "a label is no class");
    require(alpha > 0 && alpha < 1, "alpha must lie between 0 and 1");

    const SharedOutputs outputs = outputsOf(rows, reference.logits, reference.features);
    std::vector<int> labels(reference.labels.begin(), reference.labels.end());
    labels.resize(rows, kUnlabelled);
    const std::vector<std::string> names(reference.classCount);
    FitInput input{outputs, labels, rowRange(0, rows), names, {{"alpha", alpha}}, seed};
    input.repeats = findRepeats(outputs, input.rows);
    fit_ = std::make_shared<const Fit>(Fit{findMethod("calibrated").fit(input),
                                           findRule("largest-mass").prepare({classCount}), reference.classCount,
                                           outputs.features.columns()});
}

NestedBelief CalibratedBelief::judge(std::span<const float> logits, std::span<const float> features) const {
    require(logits.size() == fit_->classCount && features.size() == fit_->featureCount,
            "the sample is not as wide as the reference set");
    const Assessment assessment = fit_->method->assess(outputsOf(1, logits, features));
    return nestedBeliefOf(assessment, fit_->choose(assessment.beliefs, 0));
}

}  // namespace beliefscope
