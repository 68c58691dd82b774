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

    /// By rising share, from 0; each keeps at least one sample.
    const std::vector<RejectPoint>& points() const { return points_; }
    /// The point that rejects the most samples without passing `share`.
    RejectPoint at(double share) const;
    /// What is left when all that is more uncertain than `threshold` is rejected.
    RejectPoint above(double threshold) const;
    /// The mean of a score over all shares, each point holding until the next.
    std::optional<double> area(SetScore score) const;

private:
    std::size_t samples_ = 0;
    double mostUncertain_ = 0;
    std::vector<RejectPoint> points_;
};

/// (right and kept + wrong and rejected + out-of-domain and rejected) / all, over the rows that have a label or are
/// out-of-domain. A decision is right when it holds the label.
std::optional<double> extendedAccuracy(const Decisions& decisions, const std::vector<int>& labels, const Rows& rows,
                                       const RejectPoint& point);

}  // namespace beliefscope
