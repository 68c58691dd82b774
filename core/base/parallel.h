#pragma once

#include <cstddef>
#include <functional>

#include "core/base/job.h"

namespace beliefscope {

/// The cores that this process may use.
unsigned coreCount();

/// Calls `work(begin, end)` on all cores for pieces of [0, count), and rethrows what a piece throws.
void parallelFor(std::size_t count, std::size_t pieceSize, const Job& job,
                 const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace beliefscope
