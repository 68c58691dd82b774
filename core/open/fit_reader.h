#pragma once

#include "core/io/arrays/saved_outputs.h"
#include "core/open/plan.h"
#include "core/study/saved_fit.h"

namespace beliefscope {

/// Throws InputError if the file is not a saved fit.
SavedFit readSavedFit(const fs::path& file);
/// Reads the reference set that the same file holds. Throws InputError.
SavedOutputs readOutputsOfFit(const fs::path& file, const SavedFit& fit);
/// Makes the spec's saved fit the plan's reference set.
void takeSavedFit(StudyPlan& plan, const StudySpec& spec);
/// Throws InputError if the plan's fit was made for another model or other preprocessing. `steps` may be null.
void requireSameModel(const StudyPlan& plan, const std::string& fingerprint, const Preprocessing* steps);

}  // namespace beliefscope
