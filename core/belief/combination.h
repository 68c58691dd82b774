#pragma once

#include <optional>

#include "core/belief/mass_function.h"

namespace beliefscope {

struct Combination {
    /// The combined mass function. It is absent if the sources are in total conflict.
    std::optional<MassFunction> result;
    /// κ, the mass that falls on ∅ before normalisation.
    double conflict = 0;
};

/// Dempster's rule for independent sources over the same classes:
///
///     m(A) = Σ_{A₁∩…∩Aₙ = A} m₁(A₁)…mₙ(Aₙ) / (1 − κ)
///
/// It works on logarithms, so a set that hundreds of sources make unlikely can still be raised by later ones.
Combination combineByDempster(const std::vector<MassFunction>& sources);

}  // namespace beliefscope
