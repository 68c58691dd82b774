#pragma once

#include "core/inference/passes.h"
#include "core/study/study.h"

namespace beliefscope {

/// Returns passes that measure each image against a bank of patches from some of `rows`. An image's score is the mean
/// distance of the strangest hundredth of its patches. Throws InputError if the model has no feature map.
Passes patchPasses(const Study& study, Rows rows, const Job& job = {});

}  // namespace beliefscope
