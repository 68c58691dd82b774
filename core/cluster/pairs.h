#pragma once

#include <cstdint>

#include "core/cluster/partition.h"

namespace beliefscope {

/// What a partition says of two objects: a mass function on {same cluster, different clusters}.
struct PairMass {
    double empty = 0;
    double same = 0;
    double different = 0;
    double either = 0;

    double conflict() const { return empty + different; }
};

/// It must not outlive the partition.
class PairMasses {
public:
    explicit PairMasses(const CredalPartition& partition);
    PairMass of(std::size_t first, std::size_t second) const;

private:
    const CredalPartition& partition_;
    /// For each object and set, the object's mass that is disjoint from the set.
    Matrix<double> against_;
};

/// Means over the pairs of objects are exact up to this many pairs, and past it are of so many drawn at random.
inline constexpr std::size_t kMostPairs = 500'000;

/// The mean of m(∅) + m(either) over the pairs.
double pairwiseNonspecificity(const CredalPartition& partition);

/// 1 less the mean disagreement over the pairs, by three measures of it.
struct CredalRand {
    double conflict = 0;
    double jousselme = 0;
    double belief = 0;
};
/// Against a hard partition.
CredalRand credalRand(const CredalPartition& partition, const std::vector<int>& labels);

/// A row for each object: `count` others drawn at random, or all the others where there are no more than that.
Matrix<std::uint32_t> drawPartners(std::size_t objects, std::size_t count, std::uint64_t seed);

/// Every pair once or, where there are more than `most`, that many at random.
std::vector<std::pair<std::size_t, std::size_t>> somePairs(std::size_t objects, std::size_t most);

}  // namespace beliefscope
