#pragma once

#include <mutex>

#include "core/base/job.h"
#include "core/inference/passes.h"
#include "core/study/study.h"

namespace beliefscope {

/// Returns what the study lacks for these passes, if anything, as words that can follow "needs".
std::optional<std::string> lackForPasses(const Study& study, const Passes& passes);

/// Remembers the further passes of a study's samples, so that each is run only once. The later states of a study share
/// one store. The passes of image files are cached on disk too.
class PassStore {
public:
    /// A saved fit has no images, so it brings the passes of its reference set. `fit` may be null.
    explicit PassStore(const SavedFit* fit);

    /// Returns a summary for each row of the study. Any thread may call it. Throws InputError if a pass cannot be run.
    SharedMatrix of(const Study& study, const Passes& passes, const Job& job);

    /// Returns the summaries that are known for the first rows of one of `Samples::sets`.
    SharedMatrix known(const Passes& passes, std::size_t set) const;

private:
    struct Entry {
        Passes passes;
        std::size_t set = 0;
        SharedMatrix summaries;
    };

    void keep(Entry entry);

    mutable std::mutex mutex_;
    std::vector<Entry> entries_;
};

/// Runs changed images through the study's model, with any further passes.
Outputs runViews(const Study& study, const Passes& passes, std::size_t count,
                 const std::function<Image(std::size_t)>& makeView, const Job& job);

}  // namespace beliefscope
