#pragma once

#include <limits>

#include "core/base/rows.h"
#include "core/belief/decisions.h"
#include "core/metrics/set_scores.h"

namespace beliefscope {

struct RejectPoint {
    std::size_t rejected = 0;
    double share = 0;
    /// A sample is rejected when its uncertainty is above this.
    double threshold = std::numeric_limits<double>::infinity();
    /// The scores of the samples that are kept.
    SetScores kept;

    bool rejects(double uncertainty) const { return uncertainty > threshold; }
};

/// Selects one of the fields of SetScores.
using SetScore = std::optional<double> SetScores::*;

/// The scores of the remaining samples as more and more are rejected, the most uncertain first. Tied samples are
/// rejected together, so the order of the rows never matters, and some shares cannot be reached.
class RejectCurve {
public:
    RejectCurve() = default;
    /// Builds the curve over `rows`, which index `decisions`, `labels` and `uncertainty`.
    RejectCurve(const Decisions& decisions, const std::vector<int>& labels, const std::vector<double>& uncertainty,
                Rows rows);
    /// Returns the best curve that these decisions allow. It uses the labels to reject the worst answers first.
    static RejectCurve oracle(const Decisions& decisions, const std::vector<int>& labels, Rows rows);

    bool empty() const { return outcomes_.empty(); }
    /// Returns points in order of rising rejected share, from 0 and at least `step` apart. Each keeps at least one
    /// sample.
    std::vector<RejectPoint> points(double step = 0) const;
    /// Returns the point that rejects the most samples without exceeding `share`.
    RejectPoint at(double share) const;
    /// Returns the point that rejects every sample whose uncertainty is above `threshold`.
    RejectPoint above(double threshold) const;
    /// Returns the area under a score's curve, as its mean over all rejected shares. The curve is a step function.
    std::optional<double> area(SetScore score) const { return areas_.*score; }

private:
    /// Returns the point that keeps the `kept` least uncertain samples.
    RejectPoint keeping(std::size_t kept) const;
    std::size_t countUpTo(double threshold) const;

    // These are sorted by rising uncertainty. Points are computed on demand, since a million of them would take 100 MB.
    std::vector<double> uncertainties_;
    std::vector<SetOutcome> outcomes_;
    /// `tallies_` holds running totals over the first 0, kStride, 2 · kStride, … samples.
    static constexpr std::size_t kStride = 64;
    std::vector<SetScoreTally> tallies_;
    SetScores areas_;
};

/// (right and kept + wrong and rejected + out-of-domain and rejected) / all, over the rows that have a label or are
/// out-of-domain. A decision is right when it holds the label.
std::optional<double> extendedAccuracy(const Decisions& decisions, const std::vector<int>& labels, const Rows& rows,
                                       const RejectPoint& point);

}  // namespace beliefscope
