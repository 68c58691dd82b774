#include "core/run/open_study.h"

#include "core/run/added_images.h"
#include "core/run/attack.h"

namespace beliefscope {

Study openStudy(const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial) {
    // A chosen reference set and an attack are applied at the end, so a partial study would not show the final result.
    const PartialStudyHandler whilePrefix = spec.referenceSamples.empty() && spec.attack == 0 ? onPartial : nullptr;
    Study study = spec.demo.empty() ? assembleStudy(planFromFiles(spec, job), spec, job, whilePrefix)
                                    : findDemo(spec.demo).open(spec, job, whilePrefix);
    if (!study.hasOutputs()) return study;
    if (spec.attack > 0) study = withAttack(std::move(study), spec.attack, job);
    study = withAddedImages(std::move(study), spec.added, spec.followsExif, job);
    return withReference(std::move(study), spec.referenceSamples);
}

}  // namespace beliefscope
