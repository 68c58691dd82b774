#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace beliefscope {

/// The confidence level of every bound and interval.
inline constexpr double kConfidence = 0.95;

struct Interval {
    double low = 0;
    double high = 0;
};

/// Returns the Clopper–Pearson upper confidence bound on a rate, given `events` in `trials`. It is 1 for no trials.
double upperBound(std::size_t events, std::size_t trials, double confidence = kConfidence);
inline double lowerBound(std::size_t events, std::size_t trials, double confidence = kConfidence) {
    return 1 - upperBound(trials - events, trials, confidence);
}

/// Returns the two-sided Clopper–Pearson interval.
Interval rateInterval(std::size_t events, std::size_t trials);

struct JudgedAnswer {
    double uncertainty = 0;
    bool isWrong = false;
};

/// A threshold on the uncertainty that keeps the error rate among the accepted samples at or below `rate`.
struct RiskThreshold {
    double rate = 0;
    double uncertainty = -std::numeric_limits<double>::infinity();
    /// Whether the rate is guaranteed at the level kConfidence. If not, it is only known to hold on the samples that
    /// the threshold was chosen on.
    bool isGuaranteed = false;
    std::size_t samples = 0;
    std::size_t accepted = 0;
    std::size_t errors = 0;

    /// Returns an upper confidence bound on the true error rate.
    double bound() const { return isGuaranteed ? rate : upperBound(errors, accepted); }
};

/// Returns the fewest accepted samples that can guarantee `rate` if `errors` of them are wrong.
std::size_t samplesToGuarantee(double rate, std::size_t errors = 0);

/// Chooses a threshold by fixed-sequence testing, as in Learn then Test (Angelopoulos and others 2021). More and more
/// samples are accepted until a binomial test first fails to show that the rate is kept. The order of the tests is
/// fixed, so they need no correction for multiple testing.
RiskThreshold chooseThreshold(std::vector<JudgedAnswer> answers, double rate);

/// A threshold that keeps the share of defects whose score is above it at or below `rate`.
struct EscapeThreshold {
    double score = 0;
    /// Whether the rate is guaranteed at the level kConfidence.
    bool isGuaranteed = false;
};

/// Returns the (j + 1)-th highest of n defects' scores, for the largest j with BinomialCDF(j; n, rate) ≤ 0.05. If there
/// is no such j, it returns the highest. `scores` must not be empty.
EscapeThreshold escapeThreshold(std::vector<double> scores, double rate);

}  // namespace beliefscope
