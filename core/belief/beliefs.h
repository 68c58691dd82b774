#pragma once

#include <optional>

#include "core/belief/class_set.h"
#include "core/belief/opinion.h"
#include "core/belief/support.h"

namespace beliefscope {

/// A mass function for each of many samples. Rules, metrics and views read it as a list of focal sets and masses.
///
/// Nested beliefs keep a ranking of the classes for each sample, whose prefixes are the K + 1 focal sets ∅ ⊂ A₁ ⊂ … ⊂
/// Ω. Other beliefs keep one list of focal sets that all samples share. Neither form has to store all 2^K subsets.
class Beliefs {
public:
    Beliefs() = default;
    static Beliefs nested(std::size_t samples, int classCount);
    static Beliefs over(std::vector<ClassSet> focalSets, std::size_t samples, int classCount);
    /// Creates beliefs whose focal sets are the single classes, so that the masses are probabilities.
    static Beliefs overClasses(std::size_t samples, int classCount);
    /// Creates beliefs whose focal sets are the single classes, followed by Ω.
    static Beliefs overClassesAndAll(std::size_t samples, int classCount);
    /// Creates beliefs like `overClassesAndAll`, except that BetP divides the mass of Ω by the prior's base rate.
    static Beliefs ofOpinions(std::size_t samples, EvidencePrior prior);
    /// Returns beliefs of the same form as these, with every mass 0.
    Beliefs blank(std::size_t samples) const;

    std::size_t size() const { return masses_.rows(); }
    int classCount() const { return classCount_; }
    bool isNested() const { return sharedSets_.empty(); }

    std::size_t focalCount() const { return masses_.columns(); }
    /// Returns the classes of a focal set. A nested set lists its best class first.
    std::span<const int> focalSet(std::size_t sample, std::size_t index) const {
        return isNested() ? order_.row(sample).first(index) : sharedSets_[index].classes();
    }
    const Matrix<float>& masses() const { return masses_; }
    /// Returns each sample's ranking of the classes. It is empty unless the beliefs are nested.
    const Matrix<int>& order() const { return order_; }

    /// Returns m(A) for the set of `classes`, or 0 if that is not a focal set.
    double massOf(std::size_t sample, std::span<const int> classes) const;
    double plausibility(std::size_t sample, int classIndex) const;
    /// Returns bel(A), the total mass of the non-empty subsets of A.
    double beliefIn(std::size_t sample, const ClassSet& set) const;
    /// Returns bel, BetP and pl of each single class. It takes O(K) time for nested beliefs.
    Support support(std::size_t sample) const;
    /// Returns the class with the largest BetP.
    int bestClass(std::size_t sample, const Support& itsSupport) const;
    /// Returns the classes in descending order of BetP.
    std::vector<int> ranking(std::size_t sample) const;
    /// Returns the sample's opinion, or nothing unless these beliefs were made by `ofOpinions`.
    std::optional<Opinion> opinion(std::size_t sample) const;

    std::span<int> editOrder(std::size_t sample) { return order_.row(sample); }
    std::span<float> editMasses(std::size_t sample) { return masses_.row(sample); }
    /// Sets a nested sample's masses from possibilities listed in the order of its ranking:
    ///
    ///     m(∅) = 1 − π₁      m(Aⱼ) = πⱼ − πⱼ₊₁      m(Ω) = π_K
    void setFromPossibilities(std::size_t sample, std::span<const double> falling);
    void copySample(std::size_t sample, const Beliefs& source, std::size_t sourceSample);

private:
    int classCount_ = 0;
    std::vector<ClassSet> sharedSets_;
    EvidencePrior prior_;
    Matrix<int> order_;
    Matrix<float> masses_;
};

}  // namespace beliefscope
