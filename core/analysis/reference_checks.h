#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

/// Returns a warning for each sign that the data is not drawn like the reference set, which every guarantee assumes.
/// A sign must be both large and beyond chance.
std::vector<std::string> checkReference(const Analysis& analysis);

/// Returns the log-odds of the model's top class against its second, for each of these rows.
std::vector<double> marginsOf(const Study& study, const Rows& rows);

/// Returns the classes that have training samples, but no sample in the reference set to calibrate on.
std::vector<std::string> classesWithoutGuarantee(const Study& study);

/// Says what a head's guarantees still lack in random samples. It is empty if they lack nothing.
std::string aboutRandomSamples(const Analysis& analysis);

}  // namespace beliefscope
