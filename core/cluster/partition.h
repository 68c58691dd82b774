#pragma once

#include "core/base/enum_names.h"
#include "core/belief/beliefs.h"

namespace beliefscope {

/// A mass function over the clusters for each object. Mass on ∅ says that it belongs to none of them.
struct CredalPartition {
    int clusterCount = 0;
    std::vector<ClassSet> sets;
    /// The masses, with one row per object and one column per focal set.
    Matrix<double> masses;

    std::size_t size() const { return masses.rows(); }
    /// Returns bel, BetP and pl of each cluster. The plausibilities form the possibilistic partition.
    Support support(std::size_t object) const;
    /// Returns the focal set with the largest mass.
    const ClassSet& largestSet(std::size_t object) const;
    bool isOutlier(std::size_t object) const { return largestSet(object).empty(); }
    /// Returns the clusters that interval dominance keeps: those whose plausibility reaches the largest belief.
    ClassSet undominated(std::size_t object) const;
    /// Returns the object's cluster in the hard partition, which is the most plausible one.
    int hard(std::size_t object) const;
    /// Returns the object's fuzzy memberships, which are its plausibilities normalised to sum to 1.
    std::vector<double> fuzzy(std::size_t object) const;

    /// Returns the mean nonspecificity. It is 0 if all mass is on single clusters, and 1 if all is on Ω or ∅.
    double nonspecificity() const;
    Beliefs beliefs() const;
};

/// How an object gets its set in a rough partition. Cluster k's lower approximation holds the objects whose set is {k},
/// and its upper approximation those whose set has k in it.
enum class RoughRule { LargestMass, IntervalDominance };
template <>
inline constexpr std::string_view kNames<RoughRule> = "largest-mass|interval-dominance";

/// Returns the object's set of clusters under `rule`. The set is empty for an outlier.
ClassSet roughSet(const CredalPartition& partition, std::size_t object, RoughRule rule);

/// Returns the partition in which each object has all its mass on its own class.
CredalPartition partitionOfLabels(const std::vector<int>& labels, int classCount);

}  // namespace beliefscope
