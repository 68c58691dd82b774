#pragma once

#include "core/base/job.h"
#include "core/study/study.h"

namespace beliefscope {

/// Runs these images through the study's model, and appends them to its set of added images. An image that cannot be
/// read is skipped and listed.
Study withAddedImages(Study study, const std::vector<fs::path>& files, bool followsExif, const Job& job);

}  // namespace beliefscope
