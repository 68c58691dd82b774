#pragma once

// This header is private to core/project. It stores what the user did on the Fuse and Cluster pages.

#include "core/io/json.h"
#include "core/project/project.h"

namespace beliefscope {

Json toJson(const SavedFusion& fusion);
Json toJson(const SavedClusters& clusters);

/// These throw UsageError for a value that is not allowed.
SavedFusion fusionFrom(const Json& json);
SavedClusters clustersFrom(const Json& json);

}  // namespace beliefscope
