#pragma once

#include <mutex>

#include "core/base/job.h"
#include "core/inference/passes.h"
#include "core/study/study.h"

namespace beliefscope {

/// What the study lacks for these passes, to follow "needs".
std::optional<std::string> lackForPasses(const Study& study, const Passes& passes);

/// The passes that a study's samples have had, so that each is run once. Those of image files are kept on disk too.
class PassStore {
public:
    PassStore() = default;
    /// A saved fit's reference set has no images, and brings its own.
    explicit PassStore(const SavedFit* fit);

    /// A summary for each row of the study. Any thread may call it. Throws InputError where a pass cannot be run.
    Matrix<float> of(const Study& study, const Passes& passes, const Job& job);
    std::size_t rowsKnown(const Passes& passes) const;

private:
    Matrix<float>& knownOf(const Passes& passes);

    mutable std::mutex mutex_;
    std::vector<std::pair<Passes, Matrix<float>>> known_;  ///< each for the study's first rows
};

/// The first model's outputs for changed images, with their passes.
Outputs runViews(const Study& study, const Passes& passes, std::size_t count,
                 const std::function<Image(std::size_t)>& makeView, const Job& job);

}  // namespace beliefscope
