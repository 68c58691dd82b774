#include "core/base/limits.h"

#include <fmt/core.h>

#include "core/base/error.h"

namespace beliefscope {

void requireWithinLimits(const fs::path& file, std::size_t samples, std::size_t classes) {
    if (classes > kMostClasses)
        throw InputError(file, fmt::format("there are {} classes, and the limit is {}", classes, kMostClasses));
    if (samples > kMostSamples)
        throw InputError(file, fmt::format("there are {} samples, and the limit is {}", samples, kMostSamples));
    if (samples * classes > kMostScores)
        throw InputError(file, fmt::format("there are {} samples, and with {} classes the limit is {}", samples,
                                           classes, kMostScores / classes));
}

}  // namespace beliefscope
