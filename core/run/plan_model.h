#pragma once

#include "core/run/runner.h"

namespace beliefscope {

/// Loads the plan's model for the kind of samples that its sets hold. If the user has not trusted the model, the sets
/// that need it are taken out of the plan. If the data is among them, it throws a Question.
LiveModel openPlanModel(StudyPlan& plan, const StudySpec& spec, const Job& job);

/// Loads the rest of an ensemble, once the plan's classes are settled, and adds it to `runner` and `study`. Throws
/// InputError for a model that is unlike the first.
void openMoreModels(StudyPlan& plan, const StudySpec& spec, Runner& runner, Study& study, const Job& job);

/// Returns the number of classes, or 0 for attributes with no model. Throws InputError unless the model and all the
/// saved outputs agree on it.
int commonClassCount(const StudyPlan& plan, const LiveModel& model);

}  // namespace beliefscope
