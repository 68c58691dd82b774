#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/matrix.h"
#include "core/belief/class_set.h"
#include "core/belief/opinion.h"
#include "core/belief/support.h"

namespace beliefscope {

/// A mass function for each of many samples. Rules, metrics and views read it as a list of focal sets and masses.
///
/// Nested beliefs keep a ranking of the classes for each sample, whose prefixes are the K + 1 focal sets
/// ∅ ⊂ A₁ ⊂ … ⊂ Ω. Other beliefs keep one list of focal sets that all samples share. Neither costs 2^K.
class Beliefs {
public:
    Beliefs() = default;
    static Beliefs nested(std::size_t samples, int classCount);
    static Beliefs over(std::vector<ClassSet> focalSets, std::size_t samples, int classCount);
    /// Masses on the single classes alone: probabilities.
    static Beliefs overClasses(std::size_t samples, int classCount);
    /// Masses on the single classes and then Ω.
    static Beliefs overClassesAndAll(std::size_t samples, int classCount);
    /// The same, where BetP shares out the mass of Ω by the base rate.
    static Beliefs ofOpinions(std::size_t samples, EvidencePrior prior);
    /// Of the same kind as this, with every mass 0.
    Beliefs blank(std::size_t samples) const;

    std::size_t size() const { return masses_.rows(); }
    int classCount() const { return classCount_; }
    bool isNested() const { return sharedSets_.empty(); }

    std::size_t focalCount() const { return masses_.columns(); }
    /// Nested sets list their classes best first.
    std::span<const int> focalSet(std::size_t sample, std::size_t index) const {
        return isNested() ? order_.row(sample).first(index) : sharedSets_[index].classes();
    }
    const Matrix<float>& masses() const { return masses_; }
    /// Nested beliefs only.
    const Matrix<int>& order() const { return order_; }

    /// 0 for a set that is not focal.
    double massOf(std::size_t sample, std::span<const int> classes) const;
    double plausibility(std::size_t sample, int classIndex) const;
    /// bel(A): the mass of the sets within A, but for ∅.
    double beliefIn(std::size_t sample, const ClassSet& set) const;
    /// O(K) for nested beliefs.
    Support support(std::size_t sample) const;
    /// The class of largest BetP.
    int bestClass(std::size_t sample, const Support& itsSupport) const;
    /// The classes by falling BetP.
    std::vector<int> ranking(std::size_t sample) const;
    /// Only for beliefs that are opinions.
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
