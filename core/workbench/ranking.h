#pragma once

#include "core/workbench/comparison.h"

namespace beliefscope {

enum class Metric { Ada, U65, Coverage, AdaArea, Auroc, Fpr95 };

/// The index of the out-of-domain set that a detection metric refers to. If it is absent, the metric is the mean over
/// all sets.
using OutOfDomainSet = std::optional<std::size_t>;

std::optional<double> metricOf(const Evaluation& evaluation, Metric figure, OutOfDomainSet set = {});

/// Returns the indices of the analyses, best first. It assumes that a larger value of the metric is better.
std::vector<std::size_t> bestFirst(const Analyses& analyses, Metric figure, OutOfDomainSet set = {});

/// The lead of the best method over the second best on some metric. Methods are given as indices of analyses.
struct Lead {
    std::size_t best = 0;
    std::size_t second = 0;
    double value = 0;
    double margin = 0;
    Interval interval;  ///< the confidence interval of the margin
    /// The lower-ranked methods over which the best one's lead is not statistically significant.
    std::vector<std::size_t> close;

    bool isBeyondNoise() const { return interval.low > 0; }
};

/// Ranks methods, with percentile intervals from a bootstrap of the data and of each out-of-domain set. All methods are
/// scored on the same draws, so differences are paired. The reference set is not resampled, and nothing is refitted.
class Ranking {
public:
    Ranking() = default;
    /// The analyses must be of one study, and evaluated on the same rows.
    explicit Ranking(Analyses analyses, const Job& job = {});

    const Analyses& analyses() const { return analyses_; }
    std::size_t draws() const { return draws_; }
    std::optional<Interval> interval(std::size_t method, Metric figure, OutOfDomainSet set = {}) const;
    /// Returns the lead on a metric for which larger is better. Returns nothing if there are fewer than two methods.
    std::optional<Lead> lead(Metric figure) const;
    /// Returns text that says which method is best, and whether its lead is statistically significant.
    std::string verdict() const;

private:
    Interval marginOver(std::size_t best, std::size_t other, Metric figure) const;
    std::vector<double> drawn(std::size_t method, Metric figure, OutOfDomainSet set) const;

    Analyses analyses_;
    std::size_t draws_ = 0;
    /// One matrix per method, with a row for each draw. It has a column for each Figure, and then two for each
    /// out-of-domain set.
    std::vector<Matrix<double>> figures_;
};

}  // namespace beliefscope
