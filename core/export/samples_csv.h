#pragma once

#include "core/analysis/analysis.h"
#include "core/study/marks.h"

namespace beliefscope {

/// The content of samples.csv, which docs/command-line.md describes, for any rows.
std::string samplesCsv(const Analysis& analysis, const Rows& rows, const RejectPoint& point, const RowMarks& marks);

/// For a study with no outputs: the ids, the labels and the attributes as they were read.
std::string attributesCsv(const Study& study);

}  // namespace beliefscope
