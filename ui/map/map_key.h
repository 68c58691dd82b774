#pragma once

#include "ui/map/sample_painting.h"
#include "ui/plots/legend.h"

namespace beliefscope::ui {

/// What a map's markers, colours and lines mean. It does not depend on the view, so the plots stay still above it.
/// With `hedges`, some method on show can decide a set other than one class.
Legend keyOf(const StudyMap& map, const SampleMarks& marks, bool hasContours, bool hedges);

/// The markers of a few classes.
Legend keyOfClasses(const std::vector<std::string>& classNames, const std::vector<int>& shown = {});

}  // namespace beliefscope::ui
