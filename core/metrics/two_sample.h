#pragma once

#include <span>
#include <vector>

#include "core/metrics/risk_control.h"

// Tests of whether two samples are drawn alike. Each returns a p-value.

namespace beliefscope {

inline double shareOf(std::size_t part, std::size_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

struct Count {
    std::size_t events = 0;
    std::size_t trials = 0;

    void add(bool isEvent) {
        ++trials;
        events += isEvent ? 1 : 0;
    }
    double share() const { return shareOf(events, trials); }
};

/// Fisher's exact test, one-sided. It is small if events are commoner in `more` than in `fewer`.
double pOfMoreEvents(Count more, Count fewer);

struct RankTest {
    /// The chance that a value of the second sample is above one of the first, with ties counting half.
    double chanceAbove = 0.5;
    double p = 1;
};

/// Mann and Whitney's test, two-sided, by the normal approximation.
RankTest rankTest(const std::vector<double>& first, const std::vector<double>& second);

/// Tests whether the second sample holds too many of the highest values. It looks at the top 5%, 10% and 20% of both
/// together, with Bonferroni's correction.
double pOfHeavierTail(const std::vector<double>& first, const std::vector<double>& second);

/// The class whose share differs the most surely between two samples.
struct MixTest {
    int classIndex = 0;
    Count first;
    Count second;
    /// Fisher's test for each class, with Bonferroni's correction. Unlike χ², it holds for rare classes too.
    double p = 1;
};

MixTest mixTest(std::span<const int> first, std::span<const int> second, int classCount);

/// Returns a 95% interval for the difference in accuracy between two models on the same samples (Bonett and Price
/// 2012).
Interval pairedInterval(std::size_t fixed, std::size_t broke, std::size_t samples);

}  // namespace beliefscope
