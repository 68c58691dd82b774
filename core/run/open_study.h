#pragma once

#include "core/run/demos.h"

namespace beliefscope {

/// Opens a demo or the user's files. Throws InputError if they cannot be used.
Study openStudy(const StudySpec& spec, const Job& job = {}, const PartialStudyHandler& onPartial = {});

/// Runs these images through the study's model, and appends them to its set of added images. An image that cannot be
/// read is skipped and listed.
Study withAddedImages(Study study, const std::vector<fs::path>& files, bool followsExif, const Job& job);

}  // namespace beliefscope
