#pragma once

#include "core/open/plan.h"

namespace beliefscope {

/// Receives the study so far while the network runs, at most a few times a second.
using PartialStudyHandler = std::function<void(Study)>;

/// Runs the network on the sets that need it, and joins the sets into a study. A sample that cannot be read, or whose
/// outputs are not finite, is skipped and listed.
Study assembleStudy(StudyPlan plan, const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial = {});

}  // namespace beliefscope
