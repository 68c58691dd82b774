#pragma once

#include "core/belief/rules.h"

namespace beliefscope {

// Rules that compare K + 1 candidate answers: ∅, the best class, the best two, and so on. They choose the candidate of
// greatest worth, and the smaller one on a tie. They take O(K) time for nested beliefs.

/// Minimises the risk Σ m(B) · (1 − |A ∩ B|/|A ∪ B|) (Xie 2022, eq. 6.12 to 6.14). The overlap of ∅ with itself is 1.
Rule overlapRule();

// The following rules maximise the expected utility under the pessimism ν:
//
//     EU(A) = Σ m(B) · [ν min_{j∈B} u(A, j) + (1 − ν) max_{j∈B} u(A, j)]
//
// If the utility is g(|A|) when A holds the class and 0 otherwise, this equals g(|A|) · [ν bel(A) + (1 − ν) pl(A)].
// Answering ∅ is worth 1 for a sample of no class, so EU(∅) = m(∅).

Rule discountedRule();
Rule utility65Rule();
Rule fBetaRule();
Rule classSelectiveRule();
/// g(n) is the first of the n OWA weights of greatest entropy with Σ gₖ (n − k)/(n − 1) = the rule's tolerance (Ma and
/// Denœux 2021).
Rule owaRule();

}  // namespace beliefscope
