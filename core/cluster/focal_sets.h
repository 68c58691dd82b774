#pragma once

#include "core/cluster/partition.h"

namespace beliefscope {

/// Which sets of clusters may have mass, besides ∅, the single clusters and Ω. In the order of the parameter's choices.
enum class FocalFamily { Automatic, Simple, Pairs, ClosePairs, All };

/// Smallest first, from ∅ to Ω, with `more` among them.
std::vector<ClassSet> simpleSetsAnd(int clusterCount, std::vector<ClassSet> more = {});
std::vector<ClassSet> allSets(int clusterCount);

/// The pairs of clusters that share more plausibility with each other than either does with a third.
std::vector<ClassSet> closePairs(const CredalPartition& partition);

/// C, for which mᵢᵀ C mⱼ is the conflict between two objects: 1 where two sets have no cluster in common.
Matrix<double> disjointness(const std::vector<ClassSet>& sets);
/// S, for which mᵢᵀ S mⱼ is the belief that two objects are in the same cluster.
Matrix<double> sameness(const std::vector<ClassSet>& sets);

}  // namespace beliefscope
