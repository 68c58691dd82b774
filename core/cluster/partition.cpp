#include "core/cluster/partition.h"

#include <cmath>

namespace beliefscope {
namespace {

std::size_t placeOfLargest(std::span<const double> values) {
    return static_cast<std::size_t>(std::max_element(values.begin(), values.end()) - values.begin());
}

}  // namespace

Support CredalPartition::support(std::size_t object) const {
    Support sums(clusterCount);
    for (std::size_t s = 0; s < sets.size(); ++s) sums.add(sets[s].classes(), masses(object, s));
    return sums;
}

const ClassSet& CredalPartition::largestSet(std::size_t object) const {
    return sets[placeOfLargest(masses.row(object))];
}

ClassSet CredalPartition::undominated(std::size_t object) const {
    const Support sums = support(object);
    const double bar = sums.belief[placeOfLargest(sums.belief)];
    std::vector<int> clusters;
    for (int k = 0; k < clusterCount; ++k) {
        if (sums.plausibility[k] >= bar) clusters.push_back(k);
    }
    return ClassSet(clusters);
}

int CredalPartition::hard(std::size_t object) const {
    return static_cast<int>(placeOfLargest(support(object).plausibility));
}

std::vector<double> CredalPartition::fuzzy(std::size_t object) const {
    std::vector<double> shares = support(object).plausibility;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share = sum > 0 ? share / sum : 1.0 / clusterCount;
    return shares;
}

double CredalPartition::nonspecificity() const {
    double sum = 0;
    for (std::size_t s = 0; s < sets.size(); ++s) {
        const double weight = sets[s].empty() ? 1 : std::log(sets[s].size()) / std::log(clusterCount);
        for (std::size_t object = 0; object < size(); ++object) sum += weight * masses(object, s);
    }
    return sum / static_cast<double>(size());
}

Beliefs CredalPartition::beliefs() const {
    Beliefs result = Beliefs::over(sets, size(), clusterCount);
    for (std::size_t object = 0; object < size(); ++object)
        std::ranges::copy(masses.row(object), result.editMasses(object).begin());
    return result;
}

ClassSet roughSet(const CredalPartition& partition, std::size_t object, RoughRule rule) {
    const ClassSet& largest = partition.largestSet(object);
    return rule == RoughRule::LargestMass || largest.empty() ? largest : partition.undominated(object);
}

CredalPartition partitionOfLabels(const std::vector<int>& labels, int classCount) {
    CredalPartition partition{classCount, setsOfSize(classCount, 1), Matrix<double>(labels.size(), classCount)};
    for (std::size_t object = 0; object < labels.size(); ++object) partition.masses(object, labels[object]) = 1;
    return partition;
}

}  // namespace beliefscope
