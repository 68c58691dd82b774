#pragma once

#include "core/open/plan.h"

namespace beliefscope {

/// Returns a study of one table with no model, to be shown as a scatter plot. It has no outputs.
Study studyToPlot(StudyPlan plan, std::uint64_t seed);

/// Returns a study of tables with no model, for the methods that learn from attributes. Its features are the
/// attributes, and it has no logits. Throws InputError if the tables' columns differ or there are not two classes.
Study studyToClassify(StudyPlan plan, const StudySpec& spec);

}  // namespace beliefscope
