#pragma once

#include "core/learn/product.h"

namespace beliefscope {

template <class T>
struct Whitening {
    /// An upper triangular W that whitens row vectors: for the covariance Σ, Wᵀ Σ W = I.
    Factor<T> factor;
    /// The share of Σ that is a multiple of the identity.
    double shrinkage = 0;
};

/// Whitens by the covariance of `residuals`, whose rows are samples with their means subtracted, and must not all be
/// zero. With `shrinks`, it is first shrunk toward a multiple of the identity by Ledoit and Wolf's rule.
///
/// T is double or float. Float is twice as fast, but needs the shrinkage to keep Σ well conditioned.
template <class T>
Whitening<T> whiteningOf(const RowMajor<T>& residuals, bool shrinks, const Job& job = {});

/// Returns an upper triangular W with W Wᵀ = A⁻¹. A must be positive definite and well conditioned.
Factor<double> inverseRootOf(RowMajor<double> matrix, const Job& job = {});

}  // namespace beliefscope
