#pragma once

#include "core/study/analysis.h"

namespace beliefscope {

/// Makes the folder where it is missing. Throws InputError unless files can be written in it.
void prepareOutputFolder(const std::filesystem::path& folder);

/// Those of the files that `exportResults` would replace or remove.
std::vector<std::string> earlierResultsIn(const std::filesystem::path& folder);

/// Writes summary.json, samples.csv, outputs.npz and, for nested beliefs, beliefs.npz, for the samples of the data.
void exportResults(const Analysis& analysis, double rejectShare, const std::filesystem::path& folder);

}  // namespace beliefscope
