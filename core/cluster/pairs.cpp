#include "core/cluster/pairs.h"

#include <cmath>
#include <random>

#include "core/cluster/focal_sets.h"
#include "core/learn/eigen.h"

namespace beliefscope {
namespace {

std::size_t anotherThan(std::size_t object, std::size_t objects, std::mt19937_64& random) {
    return (object + 1 + random() % (objects - 1)) % objects;
}

}  // namespace

PairMasses::PairMasses(const CredalPartition& partition)
    : partition_(partition), against_(partition.size(), partition.sets.size()) {
    const Matrix<double> form = disjointness(partition.sets);
    asEigen(against_).noalias() = asEigen(partition.masses) * asEigen(form);
}

PairMass PairMasses::of(std::size_t first, std::size_t second) const {
    PairMass pair;
    double conflict = 0;
    for (std::size_t s = 0; s < partition_.sets.size(); ++s) {
        const double a = partition_.masses(first, s);
        const double b = partition_.masses(second, s);
        conflict += a * against_(second, s);
        if (partition_.sets[s].empty()) pair.empty = a + b - a * b;
        if (partition_.sets[s].size() == 1) pair.same += a * b;
    }
    pair.different = conflict - pair.empty;
    pair.either = 1 - conflict - pair.same;
    return pair;
}

double pairwiseNonspecificity(const CredalPartition& partition) {
    const PairMasses masses(partition);
    const auto pairs = somePairs(partition.size(), kMostPairs);
    double sum = 0;
    for (const auto& [i, j] : pairs) {
        const PairMass pair = masses.of(i, j);
        sum += pair.empty + pair.either;
    }
    return sum / static_cast<double>(pairs.size());
}

CredalRand credalRand(const CredalPartition& partition, const std::vector<int>& labels) {
    const PairMasses masses(partition);
    const auto pairs = somePairs(partition.size(), kMostPairs);
    const double share = 1 / static_cast<double>(pairs.size());
    CredalRand index{1, 1, 1};
    for (const auto& [i, j] : pairs) {
        const PairMass a = masses.of(i, j);
        const PairMass b = labels[i] == labels[j] ? PairMass{.same = 1} : PairMass{.different = 1};
        const PairMass d{a.empty - b.empty, a.same - b.same, a.different - b.different, a.either - b.either};
        const double square = d.empty * d.empty + d.same * d.same + d.different * d.different +
                              d.either * (d.either + d.same + d.different);
        index.conflict -= share * (a.empty + a.same * b.different + a.different * b.same);
        index.jousselme -= share * std::sqrt(square / 2);
        index.belief -= share * (std::abs(d.same) + std::abs(d.different) + std::abs(d.empty)) / 2;
    }
    return index;
}

Matrix<std::uint32_t> drawPartners(std::size_t objects, std::size_t count, std::uint64_t seed) {
    Matrix<std::uint32_t> partners(objects, std::min(count, objects - 1));
    std::mt19937_64 random(seed);
    for (std::size_t i = 0; i < objects; ++i) {
        for (std::size_t slot = 0; slot < partners.columns(); ++slot)
            partners(i, slot) = static_cast<std::uint32_t>(count + 1 >= objects ? (i + 1 + slot) % objects
                                                                                : anotherThan(i, objects, random));
    }
    return partners;
}

std::vector<std::pair<std::size_t, std::size_t>> somePairs(std::size_t objects, std::size_t most) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    if (objects * (objects - 1) / 2 <= most) {
        for (std::size_t i = 0; i < objects; ++i) {
            for (std::size_t j = i + 1; j < objects; ++j) pairs.emplace_back(i, j);
        }
        return pairs;
    }
    std::mt19937_64 random(most);
    while (pairs.size() < most) {
        const std::size_t i = random() % objects;
        pairs.emplace_back(i, anotherThan(i, objects, random));
    }
    return pairs;
}

}  // namespace beliefscope
