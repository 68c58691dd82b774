#pragma once

#include <cstdint>

#include "core/belief/class_set.h"

namespace beliefscope {

/// The share of one of a source's masses that goes to a set of fine classes.
struct Portion {
    std::size_t mass = 0;
    ClassSet set;
    double share = 1;
};

/// Dempster's rule for sources whose focal sets are the same for every sample. The intersections are worked out once. A
/// sample then costs one multiplication for each pair of sets that intersect, and nothing grows as 2^K.
class Conjunction {
public:
    /// Throws InputError if there are too many intersections.
    Conjunction(const std::vector<std::vector<Portion>>& sources, int classCount);

    /// Returns the focal sets of the result, without ∅.
    const std::vector<ClassSet>& sets() const { return sets_; }
    std::size_t cost() const;

    /// One sample's masses from each source.
    using Masses = std::vector<std::span<const double>>;
    /// The combined masses before each source is added, and at the end. The last entry follows `sets`, and its sum is 1
    /// minus the conflict.
    using Trace = std::vector<std::vector<double>>;
    void combine(const Masses& masses, Trace& trace) const;
    /// Backpropagates. It takes a cost's gradient by the last entry of the trace, and adds to its gradient by each
    /// source's masses.
    void back(const Masses& masses, const Trace& trace, std::vector<double> byResult,
              const std::vector<std::span<double>>& byMasses) const;

private:
    struct Term {
        std::uint32_t before = 0;
        std::uint32_t mass = 0;
        std::uint32_t after = 0;
        double share = 1;
    };
    struct Stage {
        std::vector<Term> terms;
        std::size_t setCount = 0;
    };
    std::vector<Stage> stages_;
    std::vector<ClassSet> sets_;
};

}  // namespace beliefscope
