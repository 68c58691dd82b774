#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "core/base/error.h"

namespace beliefscope {

struct Progress {
    std::string stage;
    std::size_t done = 0;
    std::size_t total = 0;  ///< 0 if the total is not known
};

/// Lets a caller follow the progress of a blocking function, and stop it. A default Job does neither.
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
