#pragma once

#include "core/study/study.h"

namespace beliefscope {

/// Returns warnings about a finished study whose outputs look wrong or too good.
std::vector<std::string> checkStudy(const Study& study);

}  // namespace beliefscope
