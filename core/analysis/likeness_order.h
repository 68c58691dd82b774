#pragma once

#include "core/study/study.h"

namespace beliefscope {

/// Sorts rows by their mean distance to the three nearest of the `examples`, so that a few odd examples do no harm. Up
/// to 64 examples are used. Distances are between features, or between logits if there are none.
Rows mostAlikeFirst(const Study& study, Rows rows, const Rows& examples);

}  // namespace beliefscope
