#pragma once

#include "core/study/assembly.h"
#include "core/study/demos.h"

namespace beliefscope {

/// Opens a demo or the user's files. Throws InputError for what cannot be used.
inline Study openStudy(const StudySpec& spec, const Job& job = {}, const PartialStudyHandler& onPartial = {}) {
    if (!spec.demo.empty()) return findDemo(spec.demo).open(spec, job, onPartial);
    return assembleStudy(planFromFiles(spec, job), spec, job, onPartial);
}

}  // namespace beliefscope
