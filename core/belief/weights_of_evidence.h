#pragma once

#include "core/belief/class_set.h"

namespace beliefscope {

/// Dempster's combination of 1 − exp(−w⁺ₖ) on each class, and 1 − exp(−w⁻ₖ) on all but it (Denœux 2019). With
/// qₖ = exp(−w⁻ₖ):
///
///     m({k}) = qₖ [exp(w⁺ₖ) − 1 + Π_{l≠k} (1 − q_l)]/Z        m(A) = Π_{k∈A} qₖ Π_{k∉A} (1 − qₖ)/Z
///
/// It works on logarithms, since a deep network's weights run into the hundreds.
class CombinedWeights {
public:
    CombinedWeights(std::vector<double> inFavour, std::vector<double> against);

    /// Of a set that is not empty.
    double mass(std::span<const int> classes) const;
    double logIgnorance() const;
    double conflict() const;

private:
    std::vector<double> inFavour_;
    std::vector<double> against_;
    std::vector<double> logRuledOut_;  ///< log(1 − qₖ)
    double logAllRuledOut_ = 0;
    /// The largest w⁺ − w⁻, and log Z less that. Apart, they keep their digits where the weights are huge.
    double peak_ = 0;
    double logSum_ = 0;
};

}  // namespace beliefscope
