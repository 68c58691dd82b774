#pragma once

#include "core/base/job.h"
#include "core/io/arrays/saved_outputs.h"

namespace beliefscope {

/// Returns whether the folder holds any file with a name like shard-00002-of-00008.npz.
bool isShardFolder(const fs::path& folder);

/// Reads all shards in order and concatenates them. Throws InputError if one is missing, or if its classes or arrays
/// differ from those of the first.
SavedOutputs readShards(const fs::path& folder, LabelUse labels, const Job& job = {});

}  // namespace beliefscope
