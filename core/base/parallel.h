#pragma once

#include "core/base/job.h"

namespace beliefscope {

/// Returns the number of cores that this process may use.
unsigned coreCount();

/// Splits [0, count) into pieces and calls `work(begin, end)` for each, on all cores. An exception thrown by `work` is
/// rethrown to the caller.
void parallelFor(std::size_t count, std::size_t pieceSize, const Job& job,
                 const std::function<void(std::size_t, std::size_t)>& work);

/// The same, and it reports how much of `stage` is done. An empty stage is not reported.
void parallelFor(std::size_t count, std::size_t pieceSize, const Job& job, const std::string& stage,
                 const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace beliefscope
