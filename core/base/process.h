#pragma once

#include <string>
#include <vector>

#include "core/base/job.h"

namespace beliefscope {

/// Runs a program, with no shell, and hands over each line of its standard output and error. Returns whether it
/// succeeded. A stop ends it, and whatever it started.
bool runProcess(std::vector<std::string> command, const std::function<void(std::string_view)>& takeLine,
                const Job& job);

}  // namespace beliefscope
