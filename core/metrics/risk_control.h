#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace beliefscope {

/// Of every bound and interval.
inline constexpr double kConfidence = 0.95;

struct Interval {
    double low = 0;
    double high = 0;
};

/// Clopper and Pearson's: the largest rate that `events` in `trials` leave possible. 1 for no trials.
double upperBound(std::size_t events, std::size_t trials, double confidence = kConfidence);
/// The same, two-sided.
Interval rateInterval(std::size_t events, std::size_t trials);

struct JudgedAnswer {
    double uncertainty = 0;
    bool isWrong = false;
};

/// A threshold on the uncertainty that keeps the share of errors among accepted samples to `rate`.
struct RiskThreshold {
    double rate = 0;
    double uncertainty = -std::numeric_limits<double>::infinity();
    /// Whether it does so with kConfidence. If not, it only does on the samples that chose it.
    bool isGuaranteed = false;
    std::size_t samples = 0;
    std::size_t accepted = 0;
    std::size_t errors = 0;

    /// On the true share of errors.
    double bound() const { return isGuaranteed ? rate : upperBound(errors, accepted); }
};

/// The fewest accepted samples that can vouch for `rate` with so many errors among them.
std::size_t samplesToVouch(double rate, std::size_t errors = 0);

/// Fixed-sequence testing, as in Learn then Test (Angelopoulos and others 2021): ever more samples are accepted until
/// a binomial test first fails to show that the rate is kept. Since the order is fixed, no correction is needed.
RiskThreshold chooseThreshold(std::vector<JudgedAnswer> answers, double rate);

}  // namespace beliefscope
