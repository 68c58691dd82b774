#include "core/discover/findings.h"

#include "core/map/hull.h"

namespace beliefscope {
namespace {

void describe(ClusterGroup& group, const Collection& collection, const Beliefs& beliefs) {
    std::vector<std::pair<double, std::size_t>> byMass;
    std::map<int, std::size_t> counts;
    for (const std::size_t row : group.members) {
        byMass.emplace_back(-beliefs.massOf(row, group.set.classes()), row);
        if (collection.labels[row] >= 0) ++counts[collection.labels[row]];
    }
    std::ranges::sort(byMass);
    for (std::size_t i = 0; i < byMass.size(); ++i) group.members[i] = byMass[i].second;
    for (const auto& [label, count] : counts) {
        if (count <= group.ofMainClass) continue;
        group.mainClass = label;
        group.ofMainClass = count;
    }
}

RoughPartition roughPartitionOf(const ClusterFindings& findings, RoughRule rule) {
    const CredalPartition& partition = findings.partition();
    RoughPartition rough{.lowerHulls = std::vector<std::vector<Point>>(partition.clusterCount)};
    rough.upperHulls = rough.lowerHulls;
    std::map<ClassSet, Rows> members;
    for (int k = 0; k < partition.clusterCount; ++k) members[{k}] = {};
    for (std::size_t row = 0; row < partition.size(); ++row) {
        const ClassSet& set = rough.sets.emplace_back(roughSet(partition, row, rule));
        members[set].push_back(row);
        const Point position = pointOf(findings.collection->positions, row);
        if (set.size() == 1) rough.lowerHulls[set.classes().front()].push_back(position);
        for (const int k : set.classes()) rough.upperHulls[k].push_back(position);
    }
    for (auto* hulls : {&rough.lowerHulls, &rough.upperHulls}) {
        for (std::vector<Point>& hull : *hulls) hull = convexHull(std::move(hull));
    }
    for (auto& [set, rows] : members)
        describe(rough.groups.emplace_back(ClusterGroup{set, std::move(rows)}), *findings.collection, findings.beliefs);
    if (rough.groups.front().set.empty())
        std::rotate(rough.groups.begin(), rough.groups.begin() + 1, rough.groups.end());
    return rough;
}

std::optional<CredalRand> randAgainstLabels(const Collection& collection, const CredalPartition& partition) {
    Rows labelled = rowRange(0, collection.size());
    std::erase_if(labelled, [&](std::size_t row) { return collection.labels[row] < 0; });
    if (labelled.size() < 2 || collection.classes.size() < 2) return std::nullopt;
    return credalRand({partition.clusterCount, partition.sets, partition.masses.select(labelled)},
                      select(collection.labels, labelled));
}

}  // namespace

std::vector<std::string> ClusterFindings::warnings() const {
    std::vector<std::string> all = collection->warnings;
    all.insert(all.end(), clustering.warnings.begin(), clustering.warnings.end());
    return all;
}

CredalPartition ClusterFindings::placed(const Matrix<double>& points) const {
    if (!clustering.place)
        throw UsageError(findClusterMethod(settings.method).title + " cannot place new points; ECM and NN-EVCLUS can");
    return {partition().clusterCount, partition().sets, clustering.place(points)};
}

Matrix<float> ClusterFindings::prototypePositions() const {
    if (clustering.prototypes.empty()) return {};
    return collection->plane.projection().map(clustering.prototypes.as<float>());
}

ClusterFindings findClusters(std::shared_ptr<const Collection> collection, const ClusterSettings& settings,
                             const Job& job) {
    ClusterFindings findings{.collection = std::move(collection), .settings = settings};
    findings.clustering = cluster(findings.collection->objects, settings, job);
    job.report({"Summing up"});
    const CredalPartition& partition = findings.partition();
    findings.beliefs = partition.beliefs();
    for (int k = 1; k <= partition.clusterCount; ++k) findings.clusterNames.push_back(std::to_string(k));
    findings.nonspecificity = partition.nonspecificity();
    findings.pairwiseNonspecificity = pairwiseNonspecificity(partition);
    findings.rand = randAgainstLabels(*findings.collection, partition);
    findings.roughPartitions = {roughPartitionOf(findings, RoughRule::LargestMass),
                                roughPartitionOf(findings, RoughRule::IntervalDominance)};
    return findings;
}

std::string nameOfClusters(const ClassSet& set, int clusterCount) {
    if (set.empty()) return "no cluster";
    if (std::ssize(set) == clusterCount && clusterCount > 2) return "any cluster";
    const auto numbers = collect<std::string>(set.classes(), [&](int k) { return std::to_string(k + 1); });
    return (set.size() == 1 ? "cluster " : "") + listInWords(numbers, "or");
}

}  // namespace beliefscope
