#pragma once

#include "core/belief/beliefs.h"

namespace beliefscope {

/// A mass function over the clusters for each object. Mass on ∅ says that it belongs to none of them.
struct CredalPartition {
    int clusterCount = 0;
    std::vector<ClassSet> sets;
    /// An object a row, a focal set a column.
    Matrix<double> masses;

    std::size_t size() const { return masses.rows(); }
    /// Its plausibilities are the possibilistic partition.
    Support support(std::size_t object) const;
    /// The focal set of largest mass.
    const ClassSet& largestSet(std::size_t object) const;
    bool isOutlier(std::size_t object) const { return largestSet(object).empty(); }
    /// Interval dominance: the clusters whose plausibility reaches the largest belief.
    ClassSet undominated(std::size_t object) const;
    /// The cluster of largest plausibility.
    int hard(std::size_t object) const;
    /// The plausibilities as shares of their sum.
    std::vector<double> fuzzy(std::size_t object) const;

    /// From 0, where all mass is on single clusters, to 1, where it is on Ω or ∅.
    double nonspecificity() const;
    Beliefs beliefs() const;
};

/// How an object gets its set in a rough partition. Cluster k's lower approximation holds the objects whose set is {k},
/// and its upper approximation those whose set has k in it.
enum class RoughRule { LargestMass, IntervalDominance };

/// Empty for an outlier.
ClassSet roughSet(const CredalPartition& partition, std::size_t object, RoughRule rule);

/// All mass on each object's own class.
CredalPartition partitionOfLabels(const std::vector<int>& labels, int classCount);

}  // namespace beliefscope
