#pragma once

#include "core/audit/batch_check.h"
#include "core/audit/duplicates.h"
#include "core/where/study_places.h"

namespace beliefscope {

/// The checks of a study's samples as a whole. They are the same under every method and rule.
struct Audit {
    std::shared_ptr<const Study> study;
    std::optional<BatchCheck> batch;
    Duplicates duplicates;
    /// The one setting that the checks depend on.
    bool groupsRepeats = true;
    /// The maps of all the images take long, so they are here only if the caller has added them.
    std::shared_ptr<const StudyPlaces> places;

    /// Returns a warning if the data and the reference set share images.
    std::vector<std::string> warnings() const;
    /// These return a few sentences for a person to read. The first two are empty without a batch check.
    std::string aboutDrift() const;
    std::string aboutWhatIsNew() const;
    std::string aboutDuplicates() const;
};

/// Returns `previous` if that still holds for the analysis.
Audit auditOf(const Analysis& analysis, const Job& job = {}, const Audit* previous = nullptr);

/// Returns the warnings of both.
std::vector<std::string> warningsOf(const Analysis& analysis, const Audit& audit);

}  // namespace beliefscope
