#pragma once

#include "core/base/job.h"
#include "core/base/rows.h"
#include "core/map/subspace.h"

namespace beliefscope {

/// The components are fitted on a random sample of at most this many rows.
inline constexpr std::size_t kMostPcaRows = 5000;

struct PrincipalComponents {
    Subspace subspace;
    /// The share of the fitted rows' variance that the axes explain.
    double explained = 0;
};

/// Returns the first `count` principal components of the rows `fitRows`. If `values` has fewer columns than `count`,
/// the extra axes are zero.
PrincipalComponents principalComponents(const Matrix<float>& values, const Rows& fitRows, int count,
                                        const Job& job = {});

struct Projection {
    Matrix<float> positions;  ///< N×2
    double explained = 0;
};

/// Places every row of `values` on the first two principal components of `fitRows`.
Projection projectByPca(const Matrix<float>& values, const Rows& fitRows, const Job& job = {});

}  // namespace beliefscope
