#pragma once

#include "core/open/plan.h"

namespace beliefscope {

/// A study of tables that have no model, for the methods that learn from attributes. Its features are the attributes,
/// and its logits are all 0. Throws InputError where the tables' columns differ, or there are not two classes.
Study studyToClassify(StudyPlan plan, const StudySpec& spec);

}  // namespace beliefscope
