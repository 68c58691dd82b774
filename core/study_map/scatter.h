#pragma once

#include "core/base/job.h"
#include "core/study/study.h"

namespace beliefscope {

/// A table's attributes in a plane.
struct Scatter {
    Matrix<float> positions;  ///< N×2; NaN for a sample that lacks either value
    std::string description;
};

/// Two columns. Samples are spread a little about a column's few values, where they would hide each other.
Scatter scatterOfColumns(const Study& study, std::size_t across, std::size_t up);

/// PCA of the columns, each scaled to unit variance. A column of words counts as one indicator for each, and a missing
/// value as its column's mean.
Scatter scatterByPca(const Study& study, const Job& job = {});

}  // namespace beliefscope
