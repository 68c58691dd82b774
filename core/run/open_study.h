#pragma once

#include "core/run/demos.h"

namespace beliefscope {

/// Opens a demo or the user's files. Throws InputError if they cannot be used.
Study openStudy(const StudySpec& spec, const Job& job = {}, const PartialStudyHandler& onPartial = {});

}  // namespace beliefscope
