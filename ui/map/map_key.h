#pragma once

#include "ui/map/sample_painting.h"
#include "ui/plots/legend.h"

namespace beliefscope::ui {

/// Returns the legend for a map's markers, colours and lines. It does not depend on the view, so that panning never
/// changes the layout. `canAnswerSeveral` says whether any method shown can decide a set other than a single class.
Legend keyOf(const StudyMap& map, const SampleMarks& marks, bool hasContours, bool canAnswerSeveral);

/// Returns a legend of class markers. It is empty if there are too many classes to list.
Legend keyOfClasses(const std::vector<std::string>& classNames, const std::vector<int>& shown = {});

}  // namespace beliefscope::ui
