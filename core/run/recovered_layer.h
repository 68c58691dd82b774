#pragma once

#include <mutex>

#include "core/map/plane.h"
#include "core/study/study.h"

namespace beliefscope {

/// Remembers the last layer that was recovered from a study's outputs, since several methods and every map ask for it.
class RecoveredLayer {
public:
    LinearLayer of(const Study& study) {
        const std::pair key(study.modelIndex, study.size());
        if (const std::scoped_lock lock(mutex_); key == key_) return layer_;
        LinearLayer layer = recoverLastLayer(study.outputs(), study.rows());
        const std::scoped_lock lock(mutex_);
        key_ = key;
        return layer_ = std::move(layer);
    }

private:
    std::mutex mutex_;
    /// The model and the number of rows. Rows are only appended, so these two fix the outputs.
    std::optional<std::pair<std::size_t, std::size_t>> key_;
    LinearLayer layer_;
};

}  // namespace beliefscope
