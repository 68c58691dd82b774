#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/base/rows.h"

namespace beliefscope {

/// The T in [0.05, 20] under which softmax(o/T) gives the labels of `rows` the highest likelihood.
double fitTemperature(const Matrix<float>& logits, const std::vector<int>& labels, const Rows& rows,
                      const Job& job = {});

}  // namespace beliefscope
