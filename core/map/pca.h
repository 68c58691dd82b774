#pragma once

#include "core/base/job.h"
#include "core/base/rows.h"
#include "core/map/subspace.h"

namespace beliefscope {

struct PrincipalComponents {
    Subspace subspace;
    /// The share of the fitted rows' variance that its axes hold.
    double explained = 0;
};

/// The first `count` of `fitRows`. Axes past the width of `values` are 0.
PrincipalComponents principalComponents(const Matrix<float>& values, const Rows& fitRows, int count,
                                        const Job& job = {});

struct Projection {
    Matrix<float> positions;  ///< N×2
    double explained = 0;
};

/// Places every row of `values` on the first two principal components of `fitRows`.
Projection projectByPca(const Matrix<float>& values, const Rows& fitRows, const Job& job = {});

}  // namespace beliefscope
