#pragma once

#include "core/study/assembly.h"
#include "core/study/demos.h"

namespace beliefscope {

/// Opens a demo or the user's files. Throws InputError for what cannot be used.
Study openStudy(const StudySpec& spec, const Job& job = {}, const PartialStudyHandler& onPartial = {});

}  // namespace beliefscope
