#pragma once

#include "core/base/statistics.h"
#include "core/belief/beliefs.h"

namespace beliefscope {

/// Sets one sample's nested masses as calibrated belief does: `unknown` on ∅, and the rest by the steps between the
/// sorted probabilities of softmax(o/T).
inline void setCalibratedMasses(Beliefs& beliefs, std::size_t sample, std::span<const float> logits, double temperature,
                                double unknown) {
    const auto order = beliefs.editOrder(sample);
    const auto masses = beliefs.editMasses(sample);
    rankDownwards(logits, order);
    const std::vector<double> p = softmax(logits, temperature);
    masses[0] = static_cast<float>(unknown);
    for (std::size_t j = 1; j <= order.size(); ++j) {
        const double step = p[order[j - 1]] - (j < order.size() ? p[order[j]] : 0);
        masses[j] = static_cast<float>((1 - unknown) * static_cast<double>(j) * step);
    }
}

}  // namespace beliefscope
