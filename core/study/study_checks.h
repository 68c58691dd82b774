#pragma once

#include "core/study/study.h"

namespace beliefscope {

/// Warnings about a finished study whose outputs look wrong, or cannot be trusted as far as they seem.
std::vector<std::string> checkStudy(const Study& study);

}  // namespace beliefscope
