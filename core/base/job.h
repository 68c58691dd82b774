#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string>

#include "core/base/error.h"

namespace beliefscope {

struct Progress {
    std::string stage;
    std::size_t done = 0;
    std::size_t total = 0;  ///< 0 where the amount is not known
};

/// How a caller watches and stops a blocking function. The default does neither.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress;

    void throwIfStopped() const {
        if (stop.stop_requested()) throw Cancelled();
    }

    void report(const Progress& progress) const {
        throwIfStopped();
        if (onProgress) onProgress(progress);
    }
};

}  // namespace beliefscope
