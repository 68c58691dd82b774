#pragma once

#include <array>

#include "core/cluster/pairs.h"
#include "core/discover/collection.h"
#include "core/map/grid.h"

namespace beliefscope {

/// The samples that a rough partition gives one set.
struct ClusterGroup {
    ClassSet set;
    /// Those with the most mass on it first.
    Rows members;
    /// The commonest known class among them, and how many have it.
    int mainClass = kUnlabelled;
    std::size_t ofMainClass = 0;
};

struct RoughPartition {
    /// For each sample.
    std::vector<ClassSet> sets;
    /// Every single cluster, then the larger sets that have members, then any outliers.
    std::vector<ClusterGroup> groups;
    /// For each cluster, in the drawing: around those that are surely in it, and those that may be.
    std::vector<std::vector<Point>> lowerHulls;
    std::vector<std::vector<Point>> upperHulls;
};

/// A collection under one method and its settings.
struct ClusterFindings {
    std::shared_ptr<const Collection> collection;
    ClusterSettings settings;
    Clustering clustering;
    Beliefs beliefs;
    /// "1", "2" and so on.
    std::vector<std::string> clusterNames;
    double nonspecificity = 0;
    double pairwiseNonspecificity = 0;
    /// Against the known classes, over the samples that have one.
    std::optional<CredalRand> rand;
    /// By RoughRule.
    std::array<RoughPartition, 2> roughPartitions;

    const CredalPartition& partition() const { return clustering.partition; }
    const RoughPartition& rough(RoughRule rule) const { return roughPartitions.at(static_cast<std::size_t>(rule)); }
    std::vector<std::string> warnings() const;
    /// The masses that new points would get at these places in the drawing. Only where the method can place any.
    CredalPartition placedAt(const Matrix<float>& places) const;
    /// Throws UsageError where the method cannot.
    CredalPartition placed(const Matrix<double>& points) const;
    /// In the drawing.
    Matrix<float> prototypePositions() const;
};

ClusterFindings findClusters(std::shared_ptr<const Collection> collection, const ClusterSettings& settings,
                             const Job& job = {});

/// "cluster 1", "1 or 2", "any cluster", "no cluster".
std::string nameOfClusters(const ClassSet& set, int clusterCount);

}  // namespace beliefscope
