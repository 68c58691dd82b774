#pragma once

#include <span>

namespace beliefscope {

/// Replaces each value x by x/(1 + exp(−x)). Unless `slopes` is null, it gets the derivative at each.
void applySilu(std::span<float> values, float* slopes = nullptr);

struct Moments {
    double mean = 0;
    double variance = 0;
    /// log Σ exp(β·o)
    double logSum = 0;
};

/// Returns the mean and the variance of the logits o under the probabilities softmax(β·o).
Moments momentsUnderSoftmax(std::span<const float> logits, double beta);

}  // namespace beliefscope
