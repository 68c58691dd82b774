#pragma once

#include "core/base/job.h"
#include "core/io/arrays/saved_outputs.h"

namespace beliefscope {

/// Whether it holds any file such as shard-00002-of-00008.npz.
bool isShardFolder(const std::filesystem::path& folder);

/// All its shards in order, as one. Throws InputError where one is missing, or unlike the first.
SavedOutputs readShards(const std::filesystem::path& folder, Labels labels, const Job& job = {});

}  // namespace beliefscope
