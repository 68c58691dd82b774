#pragma once
// This header is private to core/api. It converts between a caller's arrays and the values of core.

#include "core/api/beliefscope/calibrated_belief.h"
#include "core/methods/method.h"

namespace beliefscope {

inline void require(bool isSo, const char* otherwise) {
    if (!isSo) throw std::invalid_argument(otherwise);
}

inline Outputs outputsOf(std::size_t rows, std::span<const float> logits, std::span<const float> features) {
    Outputs outputs{{rows, logits.size() / rows, {logits.begin(), logits.end()}},
                    {rows, features.size() / rows, {features.begin(), features.end()}}};
    for (std::size_t row = 0; row < rows; ++row)
        require(outputs.isFinite(row), "a logit or a feature is NaN or infinite");
    return outputs;
}

/// Takes the assessment of one sample.
inline NestedBelief nestedBeliefOf(const Assessment& assessment, std::span<const int> decision) {
    const Beliefs& beliefs = assessment.beliefs;
    return {beliefs.order().values(),
            beliefs.masses().as<double>().values(),
            {decision.begin(), decision.end()},
            beliefs.support(0).probabilities(),
            assessment.novelty.empty() ? 0 : assessment.novelty.front()};
}

}  // namespace beliefscope
