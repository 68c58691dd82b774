#include "core/train/split.h"

#include <set>

namespace beliefscope {

Split splitByClass(const std::vector<int>& labels, DisjointSets groups, double validationShare, double testShare,
                   std::uint64_t seed) {
    std::vector<Rows> members(labels.size());
    for (std::size_t row = 0; row < labels.size(); ++row) members[groups.firstOf(row)].push_back(row);
    std::erase(members, Rows());
    std::shuffle(members.begin(), members.end(), std::mt19937_64(seed));
    std::ranges::stable_sort(members, {}, [&](const Rows& group) { return labels[group.front()]; });

    Split split;
    std::set<int> trained;
    double seen = 0;
    for (const Rows& group : members) {
        seen += static_cast<double>(group.size());
        // A part takes a group if it lacks at least half of it, to have its share of the samples so far.
        const auto lacks = [&](const Rows& part, double share) {
            return share * seen + 1e-9 >= static_cast<double>(part.size()) + static_cast<double>(group.size() + 1) / 2;
        };
        const bool isNeeded =
            std::ranges::any_of(group, [&](std::size_t row) { return !trained.contains(labels[row]); });
        Rows& part = isNeeded                                   ? split.training
                     : lacks(split.validation, validationShare) ? split.validation
                     : lacks(split.test, testShare)             ? split.test
                                                                : split.training;
        part.insert(part.end(), group.begin(), group.end());
        for (const std::size_t row : group) trained.insert(labels[row]);
    }
    for (Rows* part : {&split.training, &split.validation, &split.test}) std::ranges::sort(*part);
    return split;
}

}  // namespace beliefscope
