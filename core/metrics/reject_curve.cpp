#include "core/metrics/reject_curve.h"

#include <array>
#include <utility>

#include "core/base/outputs.h"
#include "core/belief/class_set.h"

namespace beliefscope {

RejectCurve::RejectCurve(const Decisions& decisions, const std::vector<int>& labels,
                         const std::vector<double>& uncertainty, Rows rows) {
    // Copying the values in memory order and sorting the copies is several times faster than sorting the row indices.
    std::vector<std::pair<double, SetOutcome>> samples;
    samples.reserve(rows.size());
    for (const std::size_t row : std::exchange(rows, {}))
        samples.emplace_back(uncertainty[row], SetOutcome(decisions.set(row), labels[row]));
    std::ranges::sort(samples, {}, &std::pair<double, SetOutcome>::first);

    constexpr std::array kScores{&SetScores::ada, &SetScores::u65, &SetScores::coverage, &SetScores::meanSize,
                                 &SetScores::emptyRate};
    std::array<double, kScores.size()> sums{};
    std::array<double, kScores.size()> widths{};
    uncertainties_.reserve(samples.size());
    outcomes_.reserve(samples.size());
    SetScoreTally kept;
    for (std::size_t i = 0, before = 0; i < samples.size(); ++i) {
        if (i % kStride == 0) tallies_.push_back(kept);
        uncertainties_.push_back(samples[i].first);
        kept.add(outcomes_.emplace_back(samples[i].second));
        if (i + 1 < samples.size() && samples[i + 1].first == samples[i].first) continue;
        const auto width = static_cast<double>(i + 1 - std::exchange(before, i + 1));
        const SetScores scores = kept.scores();
        for (std::size_t s = 0; s < kScores.size(); ++s) {
            const std::optional<double>& score = scores.*kScores.at(s);
            sums.at(s) += width * score.value_or(0);
            widths.at(s) += score ? width : 0;
        }
    }
    for (std::size_t s = 0; s < kScores.size(); ++s) {
        if (widths.at(s) > 0) areas_.*kScores.at(s) = sums.at(s) / widths.at(s);
    }
}

RejectCurve RejectCurve::oracle(const Decisions& decisions, const std::vector<int>& labels, Rows rows) {
    std::erase_if(rows, [&](std::size_t row) { return labels[row] < 0; });
    std::vector<std::pair<float, std::uint32_t>> byMerit;
    byMerit.reserve(rows.size());
    for (const std::size_t row : rows) byMerit.emplace_back(-discountedAccuracy(decisions.set(row), labels[row]), row);
    std::ranges::sort(byMerit);
    // Ranks have no ties, so the oracle can reject the wrong answers one at a time.
    std::vector<double> rank(decisions.size());
    for (std::size_t i = 0; i < rows.size(); ++i) rank[byMerit[i].second] = static_cast<double>(i);
    return {decisions, labels, rank, std::move(rows)};
}

RejectPoint RejectCurve::keeping(std::size_t kept) const {
    const std::size_t rejected = outcomes_.size() - kept;
    if (kept == 0) return {rejected, 1, -std::numeric_limits<double>::infinity(), {}};
    SetScoreTally tally = tallies_[(kept - 1) / kStride];
    for (std::size_t i = (kept - 1) / kStride * kStride; i < kept; ++i) tally.add(outcomes_[i]);
    if (rejected == 0) return {.kept = tally.scores()};
    return {rejected, static_cast<double>(rejected) / static_cast<double>(outcomes_.size()), uncertainties_[kept - 1],
            tally.scores()};
}

std::size_t RejectCurve::countUpTo(double threshold) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(uncertainties_, threshold) - uncertainties_.begin());
}

std::vector<RejectPoint> RejectCurve::points(double step) const {
    const auto leap = std::max<std::size_t>(1, static_cast<std::size_t>(step * static_cast<double>(outcomes_.size())));
    std::vector<RejectPoint> all;
    for (std::size_t kept = outcomes_.size(); kept > 0;) {
        all.push_back(keeping(kept));
        const double leaving = uncertainties_[kept - std::min(kept, leap)];
        kept = static_cast<std::size_t>(std::ranges::lower_bound(uncertainties_, leaving) - uncertainties_.begin());
    }
    return all;
}

RejectPoint RejectCurve::at(double share) const {
    if (empty()) return {};
    if (share >= 1) return keeping(0);
    const auto most = static_cast<std::size_t>(std::max(0.0, share + 1e-12) * static_cast<double>(outcomes_.size()));
    return keeping(countUpTo(uncertainties_[outcomes_.size() - 1 - std::min(most, outcomes_.size() - 1)]));
}

RejectPoint RejectCurve::above(double threshold) const {
    RejectPoint point = empty() ? RejectPoint() : keeping(countUpTo(threshold));
    point.threshold = threshold;
    return point;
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
