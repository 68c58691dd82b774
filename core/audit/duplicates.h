#pragma once

#include "core/methods/repeats.h"
#include "core/study/study.h"

namespace beliefscope {

/// The groups of equal, resized or recompressed images, across all the sets of a study.
struct Duplicates {
    /// Each group's rows. The reference set's come first, and the largest groups come first.
    std::vector<Rows> groups;
    /// The first row of its group, for each row that is a copy of an earlier one.
    std::unordered_map<std::size_t, std::size_t> originals;
    /// The rows of the data that have a copy in the reference set.
    Rows leaks;
};

/// Returns whether some of these samples have different labels.
bool labelsDiffer(const Study& study, const Rows& rows);

/// Images are compared by their pixels. Samples that have no image are compared by their features, as `findRepeats`
/// does. Time and memory grow in proportion to the samples.
Duplicates findDuplicates(const Study& study, const Job& job = {});

}  // namespace beliefscope
