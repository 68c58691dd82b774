#include "core/cluster/focal_sets.h"

#include <set>

#include "core/learn/eigen.h"

namespace beliefscope {

std::vector<ClassSet> simpleSetsAnd(int clusterCount, std::vector<ClassSet> more) {
    std::set<ClassSet> sets(std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
    sets.insert({ClassSet(), ClassSet::all(clusterCount)});
    for (int k = 0; k < clusterCount; ++k) sets.insert(ClassSet{k});
    return {sets.begin(), sets.end()};
}

std::vector<ClassSet> allSets(int clusterCount) {
    std::vector<ClassSet> sets(1);
    for (int size = 1; size <= clusterCount; ++size)
        std::ranges::move(setsOfSize(clusterCount, size), std::back_inserter(sets));
    return sets;
}

std::vector<ClassSet> closePairs(const CredalPartition& partition) {
    const int count = partition.clusterCount;
    Eigen::MatrixXd shared = Eigen::MatrixXd::Zero(count, count);
    for (std::size_t object = 0; object < partition.size(); ++object) {
        const Support support = partition.support(object);
        if (support.unknown >= 1) continue;
        const Eigen::RowVectorXd plausibility = asEigen(support.plausibility) / (1 - support.unknown);
        shared += plausibility.transpose() * plausibility;
    }
    shared.diagonal().setConstant(-1);
    std::vector<int> nearest(count);
    for (int k = 0; k < count; ++k) shared.col(k).maxCoeff(&nearest[k]);
    std::vector<ClassSet> pairs;
    for (int k = 0; k < count; ++k) {
        if (nearest[k] > k && nearest[nearest[k]] == k) pairs.push_back({k, nearest[k]});
    }
    return pairs;
}

Matrix<double> disjointness(const std::vector<ClassSet>& sets) {
    Matrix<double> form(sets.size(), sets.size());
    for (std::size_t a = 0; a < sets.size(); ++a) {
        for (std::size_t b = 0; b < sets.size(); ++b) form(a, b) = sets[a].intersection(sets[b]).empty() ? 1 : 0;
    }
    return form;
}

Matrix<double> sameness(const std::vector<ClassSet>& sets) {
    Matrix<double> form(sets.size(), sets.size());
    for (std::size_t a = 0; a < sets.size(); ++a) form(a, a) = sets[a].size() == 1 ? 1 : 0;
    return form;
}

}  // namespace beliefscope
