#pragma once

// Evidence that is each time for one class, or for none. Dempster's rule adds its weights w, and gives
//
//     m({k}) = (exp(wₖ) − 1)/Z        m(Ω) = 1/Z        Z = 1 + Σ (exp(wₖ) − 1)
//
// Masses are listed by class, and then Ω.
#include <span>

namespace beliefscope {

/// Returns log Z.
double massesFromWeights(std::span<const double> weights, std::span<double> masses);

/// Turns a cost's gradient by the masses into that by the weights, which takes its first K places.
void backToWeights(std::span<const double> masses, std::span<double> gradient);

/// `scale` · ½ Σₖ (BetP(k) − [k = label])², and its gradient by the masses.
double pignisticError(std::span<const double> masses, int label, double scale, std::span<double> gradient);

}  // namespace beliefscope
