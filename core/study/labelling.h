#pragma once

#include "core/study/plan.h"

namespace beliefscope {

/// Settles `plan.classes` for a model of `classCount` classes, and gives every sample of every set a label.
///
/// Names come from the class file, else from saved outputs, else from class folders in text order, as torchvision's
/// ImageFolder numbers them. What is assumed is added to the plan's warnings.
void labelSets(StudyPlan& plan, int classCount);

}  // namespace beliefscope
