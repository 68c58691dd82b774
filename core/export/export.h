#pragma once

#include "core/audit/audit.h"
#include "core/project/project.h"

namespace beliefscope {

/// Throws InputError if results in `folder` would replace one of the study's own files.
void requireNoSourceIn(const fs::path& folder, StudySpec spec);

/// Returns the names of the files in `folder` that `exportResults` would replace or remove.
std::vector<std::string> earlierResultsIn(const fs::path& folder);

/// Writes summary.json, samples.csv and outputs.npz for the data, beliefs.npz if the beliefs are nested, and where.npz
/// if the audit has places. If the data was read from that outputs.npz, the file is left as it is.
void exportResults(const Analysis& analysis, const Audit& audit, const Project& project, const fs::path& folder,
                   const Job& job = {});

/// Writes summary.json and samples.csv for a study with no outputs.
void exportAttributes(const Study& study, const fs::path& folder);

/// Writes the features of a backbone that has no head yet, as saved outputs.
void exportFeatures(const Study& study, const StudySpec& spec, const fs::path& folder);

}  // namespace beliefscope
