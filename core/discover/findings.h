#pragma once

#include "core/cluster/pairs.h"
#include "core/discover/collection.h"
#include "core/map/grid.h"

namespace beliefscope {

/// The samples that a rough partition assigns to one set of clusters.
struct ClusterGroup {
    ClassSet set;
    /// The samples with the most mass on the set come first.
    Rows members;
    /// The commonest known class among them, and how many have it.
    int mainClass = kUnlabelled;
    std::size_t ofMainClass = 0;
};

struct RoughPartition {
    /// Each sample's set.
    std::vector<ClassSet> sets;
    /// The groups of the single clusters, then those of larger sets that have members, then any outliers.
    std::vector<ClusterGroup> groups;
    /// Each cluster's outlines in the drawing. The lower hull holds the samples that are surely in it, and the upper
    /// hull those that may be.
    std::vector<std::vector<Point>> lowerHulls;
    std::vector<std::vector<Point>> upperHulls;
};

/// The result of clustering a collection with one method and its settings.
struct ClusterFindings {
    std::shared_ptr<const Collection> collection;
    ClusterSettings settings;
    Clustering clustering;
    Beliefs beliefs;
    /// The names are "1", "2" and so on.
    std::vector<std::string> clusterNames;
    double nonspecificity = 0;
    double pairwiseNonspecificity = 0;
    /// The agreement with the known classes, over the samples that have one.
    std::optional<CredalRand> rand;
    /// One partition for each RoughRule.
    std::array<RoughPartition, 2> roughPartitions;

    const CredalPartition& partition() const { return clustering.partition; }
    const RoughPartition& rough(RoughRule rule) const { return roughPartitions.at(static_cast<std::size_t>(rule)); }
    std::vector<std::string> warnings() const;
    /// Returns the masses that new points would get at these places in the drawing. The method must be able to place
    /// new points.
    CredalPartition placedAt(const Matrix<float>& places) const { return placed(collection->pointsAt(places)); }
    /// Returns the masses of new points. Throws UsageError if the method cannot place any.
    CredalPartition placed(const Matrix<double>& points) const;
    /// Returns the prototypes' positions in the drawing.
    Matrix<float> prototypePositions() const;
};

ClusterFindings findClusters(std::shared_ptr<const Collection> collection, const ClusterSettings& settings,
                             const Job& job = {});

/// Returns a name such as "cluster 1", "1 or 2", "any cluster" or "no cluster".
std::string nameOfClusters(const ClassSet& set, int clusterCount);

}  // namespace beliefscope
