#pragma once

#include "core/belief/rules.h"

namespace beliefscope {

// Rules that weigh ∅ and the K sets of the best classes, and take the best; the smaller on a tie. They cost O(K) for
// nested beliefs.

/// The least risk Σ m(B) · (1 − |A ∩ B|/|A ∪ B|) (Xie 2022, eq. 6.12 to 6.14). ∅ overlaps itself fully.
Rule overlapRule();

// With pessimism ν, these take the largest
//
//     EU(A) = Σ m(B) · [ν min_{j∈B} u(A, j) + (1 − ν) max_{j∈B} u(A, j)]
//
// which for a utility of g(|A|) where A holds the class, and otherwise 0, is g(|A|) · [ν bel(A) + (1 − ν) pl(A)].
// Answering ∅ is worth 1 for a sample of no class, so EU(∅) = m(∅).

Rule discountedRule();
Rule utility65Rule();
Rule fBetaRule();
Rule classSelectiveRule();
Rule owaRule();

/// The `size` weights of greatest entropy with Σ gₖ (n − k)/(n − 1) = `tolerance`, which is from 0.5 to 1 (Ma and
/// Denœux 2021). The first is the utility of a set of that size that holds the true class.
std::vector<double> owaWeights(int size, double tolerance);

}  // namespace beliefscope
