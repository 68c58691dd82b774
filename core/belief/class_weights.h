#pragma once

// Combines pieces of evidence that each support a single class and leave the rest of their mass on Ω. Dempster's rule
// adds their weights of evidence w for each class, which gives
//
//     m({k}) = (exp(wₖ) − 1)/Z        m(Ω) = 1/Z        Z = 1 + Σ (exp(wₖ) − 1)
//
// A list of masses has one entry for each class, followed by one for Ω.
#include <span>

namespace beliefscope {

/// Fills `masses` from `weights`, and returns log Z.
double massesFromWeights(std::span<const double> weights, std::span<double> masses);

/// Backpropagates through `massesFromWeights`. On entry `gradient` is with respect to the masses. On return its first K
/// entries are with respect to the weights.
void backpropagateToWeights(std::span<const double> masses, std::span<double> gradient);

/// Returns `scale` · ½ Σₖ (BetP(k) − [k = label])², and fills `gradient` with its gradient with respect to the masses.
double pignisticError(std::span<const double> masses, int label, double scale, std::span<double> gradient);

}  // namespace beliefscope
