#pragma once

#include "core/base/job.h"
#include "core/study/study.h"

namespace beliefscope {

/// With these samples moved out of their sets to be the reference set, in place of any that it had. Out-of-domain ones
/// stay where they are. Throws InputError where no reference or no data would be left.
Study withReference(const Study& study, const std::vector<std::string>& keys);

/// With these images run through the study's model, at the end of its set of added images. Row numbers stay as they
/// are. One that cannot be read is skipped and listed.
Study withAddedImages(Study study, const std::vector<std::filesystem::path>& files, bool followsExif, const Job& job);

}  // namespace beliefscope
