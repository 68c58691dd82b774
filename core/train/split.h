#pragma once

#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/base/rows.h"

namespace beliefscope {

/// The rows of each part, in ascending order.
struct Split {
    Rows training;
    Rows validation;
    Rows test;
};

/// Splits samples at random, so that each class has about these shares in validation and in test. The samples of one of
/// the `groups` stay together, and every class keeps some for training.
Split splitByClass(const std::vector<int>& labels, DisjointSets groups, double validationShare, double testShare,
                   std::uint64_t seed);

}  // namespace beliefscope
