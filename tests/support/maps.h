#pragma once

#include "core/study_map/study_map.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

inline StudyMap mapOf(const std::shared_ptr<const Study>& study, const MapChoice& choice, const Settings& settings = {},
                      const MapLayer& layer = {}) {
    return buildMap(std::make_shared<const Analysis>(analyse(study, settings)),
                    std::make_shared<const MapLayout>(layOutMap(study, choice)), layer);
}

/// The learned map's agreement and set agreement, over the seeds 0 to 4.
inline std::pair<double, double> meanAgreement(Study study) {
    std::pair<double, double> mean;
    for (study.seed = 0; study.seed < 5; ++study.seed) {
        const Agreement agreement = mapOf(std::make_shared<const Study>(study), {MapSpace::Learned}).agreement;
        mean.first += agreement.topClass.share().value() / 5;
        mean.second += agreement.decidedSet.share().value() / 5;
    }
    return mean;
}

}  // namespace beliefscope::test
