#pragma once

#include "core/base/job.h"
#include "core/base/paths.h"

namespace beliefscope {

/// Returns JSON with the `samples` that a folder of images has, and any `warnings`. Each sample has its `file`, and the
/// `label` that its class folder gives. Throws InputError.
std::string folderListingJson(const fs::path& folder, const Job& job = {});

}  // namespace beliefscope
