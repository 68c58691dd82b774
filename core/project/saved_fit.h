#pragma once

#include "core/project/project.h"

namespace beliefscope {

/// Saves the fit and its threshold. If the study has no reference set, its data is saved as one. Throws InputError.
void saveFit(const Analysis& analysis, double rejectShare, const fs::path& file);

/// Gives the project this fit, with its settings and seed.
void useSavedFit(Project& project, const fs::path& file);

}  // namespace beliefscope
