#pragma once

#include "core/audit/audit.h"
#include "core/label/suggestion.h"
#include "core/study_map/study_map.h"

namespace beliefscope {

/// Returns the content of summary.json, which docs/command-line.md describes.
std::string summaryJson(const Analysis& analysis, const Audit& audit, double rejectShare);

/// Returns the same figures as text for a person to read.
std::string summaryTable(const Analysis& analysis, const Audit& audit, double rejectShare);

/// These two do the same for a study with no outputs, whose metrics are all null.
std::string attributesSummaryJson(const Study& study);
std::string attributesSummaryTable(const Study& study);

/// Returns what `render --json` prints. Without a map, as for a table of attributes, its figures are null.
std::string mapJson(const StudyMap* map);

std::string suggestionJson(const Study& study, const Suggestion& suggestion);

}  // namespace beliefscope
