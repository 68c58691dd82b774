#pragma once

#include "core/workbench/comparison.h"

namespace beliefscope {

enum class Figure { Ada, U65, Coverage, AdaArea, Auroc, Fpr95 };

/// Which out-of-domain set a detection figure is of. With none, it is the mean over them.
using OutOfDomainSet = std::optional<std::size_t>;

std::optional<double> figureOf(const Evaluation& evaluation, Figure figure, OutOfDomainSet set = {});

/// Indices of the analyses, by a figure of which more is better.
std::vector<std::size_t> bestFirst(const Analyses& analyses, Figure figure, OutOfDomainSet set = {});

/// The best method at some figure, against the next. They are indices of analyses.
struct Lead {
    std::size_t best = 0;
    std::size_t second = 0;
    double value = 0;
    double margin = 0;
    Interval interval;  ///< of the margin
    /// The further methods that it is not ahead of beyond noise.
    std::vector<std::size_t> close;

    bool isBeyondNoise() const { return interval.low > 0; }
};

/// Percentile intervals from a bootstrap of the data and of each out-of-domain set. All methods are scored on the same
/// draws, so a difference is judged on paired samples. The fits stay as they are: the reference set is not redrawn.
class Ranking {
public:
    Ranking() = default;
    /// They are of one study, and evaluated on the same rows.
    explicit Ranking(Analyses analyses, const Job& job = {});

    const Analyses& analyses() const { return analyses_; }
    std::size_t draws() const { return draws_; }
    std::optional<Interval> interval(std::size_t method, Figure figure, OutOfDomainSet set = {}) const;
    /// For a figure of which more is better. Nothing for fewer than two methods.
    std::optional<Lead> lead(Figure figure) const;
    /// Which method is best here, and whether its lead is beyond noise.
    std::string verdict() const;

private:
    Interval marginOver(std::size_t best, std::size_t other, Figure figure) const;
    std::vector<double> drawn(std::size_t method, Figure figure, OutOfDomainSet set) const;

    Analyses analyses_;
    std::size_t draws_ = 0;
    /// By method: a row for each draw, with a column for each Figure and then two for each set.
    std::vector<Matrix<double>> figures_;
};

}  // namespace beliefscope
