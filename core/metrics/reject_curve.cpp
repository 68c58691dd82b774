#include "core/metrics/reject_curve.h"

#include "core/base/outputs.h"
#include "core/belief/class_set.h"

namespace beliefscope {

RejectCurve::RejectCurve(const Decisions& decisions, const std::vector<int>& labels,
                         const std::vector<double>& uncertainty, Rows rows)
    : samples_(rows.size()) {
    std::sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) { return uncertainty[a] < uncertainty[b]; });
    SetScoreTally kept;
    for (std::size_t i = 0; i < samples_; ++i) {
        kept.add(decisions.set(rows[i]), labels[rows[i]]);
        const std::size_t rejected = samples_ - i - 1;
        if (rejected == 0) {
            points_.push_back({.kept = kept.scores()});
            mostUncertain_ = uncertainty[rows[i]];
        } else if (uncertainty[rows[i + 1]] != uncertainty[rows[i]]) {
            const double share = static_cast<double>(rejected) / static_cast<double>(samples_);
            points_.push_back({rejected, share, uncertainty[rows[i]], kept.scores()});
        }
    }
    std::reverse(points_.begin(), points_.end());
}

RejectCurve RejectCurve::oracle(const Decisions& decisions, const std::vector<int>& labels, Rows rows) {
    std::erase_if(rows, [&](std::size_t row) { return labels[row] < 0; });
    std::vector<double> merit(decisions.size());
    for (const std::size_t row : rows) merit[row] = discountedAccuracy(decisions.set(row), labels[row]);
    std::sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) { return merit[a] > merit[b]; });
    // Ranks have no ties, so the oracle takes the wrong answers one at a time.
    std::vector<double> rank(decisions.size());
    for (std::size_t i = 0; i < rows.size(); ++i) rank[rows[i]] = static_cast<double>(i);
    return {decisions, labels, rank, std::move(rows)};
}

RejectPoint RejectCurve::at(double share) const {
    if (points_.empty()) return {};
    if (share >= 1) return {samples_, 1, -std::numeric_limits<double>::infinity(), {}};
    const auto past = std::upper_bound(points_.begin() + 1, points_.end(), share + 1e-12,
                                       [](double wanted, const RejectPoint& point) { return wanted < point.share; });
    return *(past - 1);
}

RejectPoint RejectCurve::above(double threshold) const {
    const auto found = std::find_if(points_.begin(), points_.end(), [&](const RejectPoint& point) {
        return std::min(point.threshold, mostUncertain_) <= threshold;
    });
    RejectPoint point = found != points_.end() ? *found : at(1);
    point.threshold = threshold;
    return point;
}

std::optional<double> RejectCurve::area(SetScore score) const {
    double sum = 0;
    double width = 0;
    for (std::size_t i = 0; i < points_.size() && points_[i].kept.*score; ++i) {
        width = i + 1 < points_.size() ? points_[i + 1].share : 1;
        sum += *(points_[i].kept.*score) * (width - points_[i].share);
    }
    return width > 0 ? std::optional(sum / width) : std::nullopt;
}

std::optional<double> extendedAccuracy(const Decisions& decisions, const std::vector<int>& labels, const Rows& rows,
                                       const RejectPoint& point) {
    double judged = 0;
    double good = 0;
    for (const std::size_t row : rows) {
        if (labels[row] == kUnlabelled) continue;
        ++judged;
        if (contains(decisions.set(row), labels[row]) != point.rejects(decisions.uncertainty()[row])) ++good;
    }
    return judged > 0 ? std::optional(good / judged) : std::nullopt;
}

}  // namespace beliefscope
