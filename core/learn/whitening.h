#pragma once

#include "core/learn/product.h"

namespace beliefscope {

/// Returns an upper triangular W that whitens row vectors: for the covariance Σ of `residuals`, Wᵀ Σ W = I. The rows of
/// `residuals` are samples with their means subtracted, and must not all be zero. With `shrinks`, Σ is first shrunk
/// toward a multiple of the identity by Ledoit and Wolf's rule.
///
/// T is double or float. Float is twice as fast, but needs the shrinkage to keep Σ well conditioned.
template <class T>
Factor<T> whiteningOf(const RowMajor<T>& residuals, bool shrinks, const Job& job = {});

}  // namespace beliefscope
