#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace beliefscope {

/// The belief, pignistic probability and plausibility of each single class k, by class index:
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

    /// Returns BetP normalised over the classes, that is, given that the sample is not unknown.
    std::vector<double> probabilities() const {
        const double known = std::accumulate(pignistic.begin(), pignistic.end(), 0.0);
        std::vector<double> shares = pignistic;
        for (double& share : shares) share = known > 0 ? share / known : 1.0 / static_cast<double>(shares.size());
        return shares;
    }

    std::vector<double> belief;
    std::vector<double> pignistic;
    std::vector<double> plausibility;
    double unknown = 0;
};

}  // namespace beliefscope
