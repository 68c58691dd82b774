#pragma once

#include "core/audit/audit.h"
#include "core/study/marks.h"

namespace beliefscope {

/// Returns the content of samples.csv for any rows. docs/command-line.md describes the columns.
std::string samplesCsv(const Analysis& analysis, const Audit& audit, const Rows& rows, const RejectPoint& point,
                       const RowMarks& marks);

/// Returns the ids, labels and attributes of a study with no outputs, as they were read.
std::string attributesCsv(const Study& study);

/// Returns each sample's label, in a form that `--labels` reads. Samples from outside the data are listed by their
/// keys, and only if the user labelled them.
std::string labelsCsv(const Study& study);

}  // namespace beliefscope
