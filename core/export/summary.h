#pragma once

#include "core/study_map/study_map.h"

namespace beliefscope {

/// The content of summary.json, which docs/command-line.md describes.
std::string summaryJson(const Analysis& analysis, double rejectShare);

/// The same figures, for a person to read.
std::string summaryTable(const Analysis& analysis, double rejectShare);

/// The same for a study with no outputs, whose metrics are all null.
std::string attributesSummaryJson(const Study& study);
std::string attributesSummaryTable(const Study& study);

/// What `render --json` prints. With no map, as for a table of attributes, its figures are null.
std::string mapJson(const StudyMap* map);

}  // namespace beliefscope
