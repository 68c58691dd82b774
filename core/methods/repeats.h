#pragma once

#include <unordered_map>

#include "core/base/job.h"
#include "core/base/outputs.h"
#include "core/base/rows.h"

namespace beliefscope {

/// Larger sets are not searched for repeats.
inline constexpr std::size_t kMostSearchedForRepeats = 200'000;

/// Groups of samples that show the same scene, such as video frames or repeat shots. A group must stay on one side of
/// every split, and counts as one sample. Otherwise a held-out sample looks far more familiar than a new one would.
struct Repeats {
    /// The first row of its group, for each row that is in a group.
    std::unordered_map<std::size_t, std::size_t> firsts;

    std::size_t firstOf(std::size_t row) const {
        const auto found = firsts.find(row);
        return found == firsts.end() ? row : found->second;
    }

    /// Keeps the earliest of the rows from each group, and all the rows that are in none.
    Rows oneOfEach(const Rows& rows) const;
};

/// Finds the groups among `rows` from the features, if there are at least `kManyFeatures`.
///
/// Distances are measured against the typical distance within a class, which repeats cannot shrink. Samples are joined
/// by single linkage. They form a group if they are very close, or if they are close and clearly apart from the rest.
/// Unless its samples are all but equal, a group holds at most a tenth of the rows. A larger one is a kind of part.
Repeats findRepeats(const SharedOutputs& outputs, const Rows& rows, const Job& job = {});

}  // namespace beliefscope
