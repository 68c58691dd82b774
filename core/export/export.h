#pragma once

#include "core/project/project.h"
#include "core/study/spec.h"

namespace beliefscope {

/// Throws InputError where results in `folder` would replace one of the study's own files.
void requireNoSourceIn(const std::filesystem::path& folder, StudySpec spec);

/// Those of the files that `exportResults` would replace or remove.
std::vector<std::string> earlierResultsIn(const std::filesystem::path& folder);

/// Writes summary.json, samples.csv, outputs.npz and, for nested beliefs, beliefs.npz, for the samples of the data.
/// Where the data is that very outputs.npz, it is left as it is.
void exportResults(const Analysis& analysis, const Project& project, const std::filesystem::path& folder);

/// For a study with no outputs: the first two of those files.
void exportAttributes(const Study& study, const std::filesystem::path& folder);

}  // namespace beliefscope
