#pragma once

#include "core/cluster/partition.h"

namespace beliefscope {

/// Which sets of clusters may have mass, besides ∅, the single clusters and Ω. The order must match the choices of the
/// "sets" parameter.
enum class FocalFamily { Automatic, Simple, Pairs, ClosePairs, All };

/// Returns ∅, the single clusters, Ω and the sets in `more`, sorted smallest first.
std::vector<ClassSet> simpleSetsAnd(int clusterCount, std::vector<ClassSet> more = {});
std::vector<ClassSet> allSets(int clusterCount);

/// Returns the pairs of clusters that share more plausibility with each other than either does with a third.
std::vector<ClassSet> closePairs(const CredalPartition& partition);

/// Returns the matrix C for which mᵢᵀ C mⱼ is the conflict between two objects. An entry is 1 if its two sets are
/// disjoint.
Matrix<double> disjointness(const std::vector<ClassSet>& sets);
/// Returns the matrix S for which mᵢᵀ S mⱼ is the belief that two objects are in the same cluster.
Matrix<double> sameness(const std::vector<ClassSet>& sets);

}  // namespace beliefscope
