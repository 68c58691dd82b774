#pragma once

#include <map>

#include "core/belief/class_set.h"
#include "core/belief/support.h"

namespace beliefscope {

/// One mass function with any focal sets, stored sparsely. It may have mass on ∅.
class MassFunction {
public:
    /// Throws InputError unless the masses are non-negative, sum to 1 and name only the `classCount` classes.
    MassFunction(int classCount, std::map<ClassSet, double> masses);

    int classCount() const { return classCount_; }
    /// Returns the sets that have mass, smallest first.
    const std::map<ClassSet, double>& focalSets() const { return masses_; }

    double mass(const ClassSet& set) const;
    /// bel(A) = Σ m(B) over ∅ ≠ B ⊆ A
    double belief(const ClassSet& set) const;
    /// pl(A) = Σ m(B) over B ∩ A ≠ ∅
    double plausibility(const ClassSet& set) const;
    Support support() const;

private:
    int classCount_;
    std::map<ClassSet, double> masses_;
};

}  // namespace beliefscope
