#pragma once

#include "core/project/project.h"

namespace beliefscope {

/// Saves the fit and its threshold. If the study has no reference set, its data is saved as one. `fingerprint` names
/// the model that the fit is for, if that is not the study's own file. Throws InputError.
void saveFit(const Analysis& analysis, double rejectShare, const fs::path& file, const std::string& fingerprint = {});

/// Gives the project this fit, with its settings and seed.
void useSavedFit(Project& project, const fs::path& file);

}  // namespace beliefscope
