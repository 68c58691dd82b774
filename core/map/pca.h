#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/base/rows.h"

namespace beliefscope {

struct Projection {
    Matrix<float> positions;  ///< N×2
    /// The share of the fitted rows' variance that the two axes hold.
    double explained = 0;
};

/// Places every row of `values` on the first two principal components of `fitRows`.
Projection projectByPca(const Matrix<float>& values, const Rows& fitRows, const Job& job = {});

}  // namespace beliefscope
