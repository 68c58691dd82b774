#pragma once

#include "core/study/study.h"

namespace beliefscope {

/// Returns the study with a head on its model, whose logits are those of `classes`. The network does not run. Added and
/// altered images go through the head too. What was made for the model without it is dropped: a saved fit's threshold,
/// and the rest of an ensemble.
Study withHead(Study study, Head head, const std::vector<std::string>& classes, const Job& job = {});

}  // namespace beliefscope
