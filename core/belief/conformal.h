#pragma once

#include "core/belief/rules.h"

namespace beliefscope {

// Split conformal prediction on p, which is BetP given that the sample is of some class. On average, the set holds the
// true class of at least 1 − α of the samples that are drawn like those it was calibrated on.

/// The score is 1 − p (Sadinle, Lei and Wasserman 2019). Its sets are the smallest on average, and may be empty.
Rule lacRule();
/// The score is the sum of p over the better classes: that of Romano, Sesia and Candès (2020), with their random term
/// at 0. The best class is always in the set.
Rule apsRule();

const Parameter& missRateParameter();

struct ConformalThreshold {
    double missRate = 0;
    std::size_t samples = 0;
    /// ⌈(n + 1)(1 − α)⌉: the threshold is the score of this rank, from 1.
    std::size_t rank = 0;
    /// Infinite where there are too few samples, so that every set is Ω.
    double score = 0;

    /// The fewest samples that give a finite threshold.
    std::size_t samplesNeeded() const;
};

ConformalThreshold conformalThreshold(std::vector<double> scores, double missRate);

/// The score of a sample's true class under a conformal rule.
double scoreOfLabel(const Rule& rule, const Beliefs& beliefs, std::size_t sample, int label);

}  // namespace beliefscope
