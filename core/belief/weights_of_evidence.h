#pragma once

#include "core/belief/class_set.h"

namespace beliefscope {

/// Dempster's combination of the evidence for and against each class (Denœux 2019). Class k gets the mass
/// 1 − exp(−w⁺ₖ), and its complement gets 1 − exp(−w⁻ₖ). With qₖ = exp(−w⁻ₖ):
///
///     m({k}) = qₖ [exp(w⁺ₖ) − 1 + Π_{l≠k} (1 − q_l)]/Z        m(A) = Π_{k∈A} qₖ Π_{k∉A} (1 − qₖ)/Z
///
/// It works on logarithms, since a deep network's weights run into the hundreds.
class CombinedWeights {
public:
    CombinedWeights(std::vector<double> inFavour, std::vector<double> against);

    /// Returns the mass of a set, which must not be empty.
    double mass(std::span<const int> classes) const;
    double logIgnorance() const;
    double conflict() const;

private:
    std::vector<double> inFavour_;
    std::vector<double> against_;
    std::vector<double> logRuledOut_;  ///< log(1 − qₖ)
    double logAllRuledOut_ = 0;
    /// `peak_` is the largest w⁺ − w⁻, and `logSum_` is log Z − `peak_`. Keeping them separate preserves precision when
    /// the weights are huge.
    double peak_ = 0;
    double logSum_ = 0;
};

}  // namespace beliefscope
