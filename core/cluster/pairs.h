#pragma once

#include "core/cluster/partition.h"

namespace beliefscope {

/// The mass function on {same cluster, different clusters} that a credal partition gives a pair of objects.
struct PairMass {
    double empty = 0;
    double same = 0;
    double different = 0;
    double either = 0;

    double conflict() const { return empty + different; }
};

/// Computes the PairMass of any two objects. It must not outlive the partition.
class PairMasses {
public:
    explicit PairMasses(const CredalPartition& partition);
    PairMass of(std::size_t first, std::size_t second) const;

private:
    const CredalPartition& partition_;
    /// For each object and focal set A, the object's total mass on the sets that are disjoint from A.
    Matrix<double> against_;
};

/// A mean over pairs of objects is exact up to this many pairs. With more, it is estimated from this many random pairs.
inline constexpr std::size_t kMostPairs = 500'000;

/// Returns the mean of m(∅) + m(either) over the pairs.
double pairwiseNonspecificity(const CredalPartition& partition);

/// The credal Rand index: 1 minus the mean disagreement over the pairs. Each field measures disagreement differently.
struct CredalRand {
    double conflict = 0;
    double jousselme = 0;
    double belief = 0;
};
/// Compares a credal partition with the hard partition `labels`.
CredalRand credalRand(const CredalPartition& partition, const std::vector<int>& labels);

/// Returns a row of partners for each object: `count` other objects drawn at random, or all the others if there are no
/// more than `count`.
Matrix<std::uint32_t> drawPartners(std::size_t objects, std::size_t count, std::uint64_t seed);

/// Returns every pair once, or `most` random pairs if there are more than that.
std::vector<std::pair<std::size_t, std::size_t>> somePairs(std::size_t objects, std::size_t most);

}  // namespace beliefscope
