#pragma once

#include "core/base/job.h"

namespace beliefscope {

/// Runs a program without a shell, and passes each line of its standard output and error to `takeLine`. Returns whether
/// it succeeded. Stopping the job terminates the program and any processes that it started.
bool runProcess(std::vector<std::string> command, const std::function<void(std::string_view)>& takeLine,
                const Job& job);

}  // namespace beliefscope
