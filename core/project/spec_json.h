#pragma once

// This header is private to core/project. It converts the parts of a project that say what to open and to run.

#include "core/io/json.h"
#include "core/project/project.h"

namespace beliefscope {

Json toJson(StudySpec spec);
/// The spec's trust is Ask. Throws UsageError for a value that is not allowed.
StudySpec specFrom(const Json& json);

Json toJson(const SavedFusion& fusion);
Json toJson(const SavedClusters& clusters);

/// These throw UsageError for a value that is not allowed.
SavedFusion fusionFrom(const Json& json);
SavedClusters clustersFrom(const Json& json);

}  // namespace beliefscope
