#pragma once

#include <limits>
#include <vector>

#include "core/base/rows.h"
#include "core/belief/decisions.h"
#include "core/metrics/set_scores.h"

namespace beliefscope {

struct RejectPoint {
    std::size_t rejected = 0;
    double share = 0;
    /// A sample is rejected when its uncertainty is above this.
    double threshold = std::numeric_limits<double>::infinity();
    /// Of the samples that are kept.
    SetScores kept;

    bool rejects(double uncertainty) const { return uncertainty > threshold; }
};

/// Which of the scores a curve is read for.
using SetScore = std::optional<double> SetScores::*;

/// The scores that remain as samples are rejected, the most uncertain first. Tied samples leave together, so the
/// order of the rows never matters, and some shares cannot be reached.
class RejectCurve {
public:
    RejectCurve() = default;
    /// Over `rows`, which index `decisions`, `labels` and `uncertainty`.
    RejectCurve(const Decisions& decisions, const std::vector<int>& labels, const std::vector<double>& uncertainty,
                Rows rows);
    /// The best curve that these decisions allow: it knows the labels, and rejects the worst answers first.
    static RejectCurve oracle(const Decisions& decisions, const std::vector<int>& labels, Rows rows);

    bool empty() const { return outcomes_.empty(); }
    /// By rising share, from 0, and at least the share `step` apart; each keeps at least one sample.
    std::vector<RejectPoint> points(double step = 0) const;
    /// The point that rejects the most samples without passing `share`.
    RejectPoint at(double share) const;
    /// What is left when all that is more uncertain than `threshold` is rejected.
    RejectPoint above(double threshold) const;
    /// The mean of a score over all shares, each point holding until the next.
    std::optional<double> area(SetScore score) const { return areas_.*score; }

private:
    /// Where the `kept` least uncertain samples are kept.
    RejectPoint keeping(std::size_t kept) const;
    std::size_t countUpTo(double threshold) const;

    // By rising uncertainty. A point is made when it is asked for, since a million of them would take 100 MB.
    std::vector<double> uncertainties_;
    std::vector<SetOutcome> outcomes_;
    /// Of the first 0, kStride, 2 · kStride, … samples.
    static constexpr std::size_t kStride = 64;
    std::vector<SetScoreTally> tallies_;
    SetScores areas_;
};

/// (right and kept + wrong and rejected + out-of-domain and rejected) / all, over the rows that have a label or are
/// out-of-domain. A decision is right when it holds the label.
std::optional<double> extendedAccuracy(const Decisions& decisions, const std::vector<int>& labels, const Rows& rows,
                                       const RejectPoint& point);

}  // namespace beliefscope
