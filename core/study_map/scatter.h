#pragma once

#include "core/base/job.h"
#include "core/study/study.h"

namespace beliefscope {

/// A scatter plot of a table's attributes.
struct Scatter {
    Matrix<float> positions;  ///< N×2; NaN for a sample that lacks either value
    std::string description;
};

/// Plots one column against another. A column with few distinct values is jittered, so that samples do not hide each
/// other.
Scatter scatterOfColumns(const Study& study, std::size_t across, std::size_t up);

/// Plots the first two principal components of the columns, each scaled to unit variance. A categorical column is
/// one-hot encoded, and a missing value counts as its column's mean.
Scatter scatterByPca(const Study& study, const Job& job = {});

}  // namespace beliefscope
