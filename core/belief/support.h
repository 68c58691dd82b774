#pragma once

#include <span>
#include <vector>

namespace beliefscope {

/// What a mass function says of each single class k, by class index:
///
///     bel(k) = m({k})      BetP(k) = Σ_{A∋k} m(A)/|A|      pl(k) = Σ_{A∋k} m(A)
///
/// m(∅) is not shared out: it is BetP of "unknown" (Xie 2022, eq. 6.7).
struct Support {
    explicit Support(int classCount) : belief(classCount), pignistic(classCount), plausibility(classCount) {}

    void add(std::span<const int> focalSet, double mass) {
        if (focalSet.empty()) unknown += mass;
        if (focalSet.size() == 1) belief[focalSet.front()] += mass;
        for (const int k : focalSet) {
            pignistic[k] += mass / static_cast<double>(focalSet.size());
            plausibility[k] += mass;
        }
    }

    std::vector<double> belief;
    std::vector<double> pignistic;
    std::vector<double> plausibility;
    double unknown = 0;
};

}  // namespace beliefscope
