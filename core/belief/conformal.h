#pragma once

#include "core/belief/rules.h"

namespace beliefscope {

// Split conformal prediction on the probabilities p, which are BetP normalised over the classes. On average, the set
// holds the true class for at least 1 − α of the samples, provided that they are drawn like the calibration samples.

/// The score is 1 − p (Sadinle, Lei and Wasserman 2019). Its sets are the smallest on average, and may be empty.
Rule lacRule();
/// The score is the sum of p over the classes that rank higher. This is the score of Romano, Sesia and Candès (2020)
/// with their random term set to 0. The best class is always in the set.
Rule apsRule();

const Parameter& missRateParameter();

struct ConformalThreshold {
    double missRate = 0;
    std::size_t samples = 0;
    /// The rank of the score that is the threshold, counted from 1. It is ⌈(n + 1)(1 − α)⌉.
    std::size_t rank = 0;
    /// The threshold. It is infinite if there are too few samples, and every set is then Ω.
    double score = 0;

    /// Returns the fewest samples that give a finite threshold.
    std::size_t samplesNeeded() const;
};

ConformalThreshold conformalThreshold(std::vector<double> scores, double missRate);

/// Returns the score of a sample's true class under a conformal rule.
double scoreOfLabel(const Rule& rule, const Beliefs& beliefs, std::size_t sample, int label);

}  // namespace beliefscope
