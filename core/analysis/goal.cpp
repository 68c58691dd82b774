#include "core/analysis/goal.h"

#include <fmt/core.h>

#include <cmath>

namespace beliefscope {
namespace {

GoalTally tallyOf(const Analysis& analysis, const RejectPoint& point) {
    GoalTally tally;
    for (const std::size_t row : analysis.evaluation.rows) {
        const int label = analysis.study->label(row);
        if (label < 0) continue;
        ++tally.samples;
        if (point.rejects(analysis.decisions.uncertainty()[row])) continue;
        ++tally.accepted;
        tally.errors += contains(analysis.decisions.set(row), label) ? 0 : 1;
    }
    return tally;
}

/// Adds to the goal's text how it fared on the data. `events` is the number of accepted samples that count toward it.
void check(GoalOutcome& goal, std::size_t events, const std::string& verb) {
    const std::size_t trials = goal.onData.accepted;
    if (trials == 0) {
        if (goal.onData.samples == 0) goal.text += " The data has no labels to check it on.";
        return;
    }
    const double achieved = goal.achieved.emplace(static_cast<double>(events) / static_cast<double>(trials));
    const Interval interval = goal.interval.emplace(rateInterval(events, trials));
    goal.text += fmt::format(" On the data, {} of {} {}: {:.2f}% (95% interval {:.2f} to {:.2f}%).", events, trials,
                             verb, 100 * achieved, 100 * interval.low, 100 * interval.high);
    const bool isMissed =
        goal.kind == GoalOutcome::Kind::Errors ? interval.low > goal.target : interval.high < goal.bound;
    if (isMissed) goal.text += " That misses the goal: the data may be unlike the reference set.";
}

std::string promiseOf(const RiskThreshold& risk) {
    if (risk.accepted == 0)
        return fmt::format("No threshold keeps the errors on the reference set to {:g}%, so all is rejected.",
                           100 * risk.rate);
    const std::string chosen = fmt::format("Reject above an uncertainty of {:.4g}.", risk.uncertainty);
    if (risk.isGuaranteed)
        return fmt::format("{} With 95% confidence, at most {:g}% of the accepted answers are then wrong.", chosen,
                           100 * risk.rate);
    return fmt::format(
        "{} That met {:g}% on the reference set, but its {} samples cannot vouch for it: the 95% bound is {:.2f}%. "
        "Even with no error, a guarantee takes {} accepted ones.",
        chosen, 100 * risk.rate, risk.samples, 100 * risk.bound(), samplesToGuarantee(risk.rate));
}

GoalOutcome ofErrors(const Analysis& analysis, const RiskThreshold& risk) {
    const RejectPoint point = analysis.evaluation.curve.above(risk.uncertainty);
    GoalOutcome goal{GoalOutcome::Kind::Errors, risk.rate,    risk.uncertainty,
                     risk.isGuaranteed,         risk.bound(), risk.samples,
                     tallyOf(analysis, point)};
    goal.text = fmt::format("{} The cost: {:.1f}% of the data is rejected.", promiseOf(risk), 100 * point.share);
    check(goal, goal.onData.errors, "accepted answers are wrong");
    return goal;
}

GoalOutcome ofCoverage(const Analysis& analysis, const ConformalThreshold& conformal) {
    const bool isFinite = std::isfinite(conformal.score);
    // Given the calibration samples, the chance of a miss follows Beta(n + 1 − rank, rank).
    const double bound = isFinite ? 1 - upperBound(conformal.samples - conformal.rank, conformal.samples) : 1;
    GoalOutcome goal{GoalOutcome::Kind::Coverage, 1 - conformal.missRate, conformal.score, true, bound,
                     conformal.samples,           tallyOf(analysis, {})};
    const std::string rule =
        analysis.settings.rule == lacRule().name
            ? fmt::format("every class of probability {:.3g} or more", 1 - conformal.score)
            : fmt::format("the best classes, until their probabilities pass {:.6g}", conformal.score);
    goal.text =
        isFinite ? fmt::format(
                       "Answer with {}. The true class is then among them {:g}% of the time on average, and with 95% "
                       "confidence at least {:.2f}%.",
                       rule, 100 * goal.target, 100 * bound)
                 : fmt::format("{} samples are too few to calibrate on: it takes {}, so every answer is \"anything\".",
                               conformal.samples, conformal.samplesNeeded());
    if (const auto size = analysis.evaluation.scores.meanSize)
        goal.text += fmt::format(" The cost: {:.2f} classes an answer.", *size);
    check(goal, goal.onData.accepted - goal.onData.errors, "answers hold it");
    return goal;
}

}  // namespace

std::vector<GoalOutcome> goalsOf(const Analysis& analysis) {
    std::vector<GoalOutcome> goals;
    if (analysis.conformal) goals.push_back(ofCoverage(analysis, *analysis.conformal));
    if (analysis.risk) goals.push_back(ofErrors(analysis, *analysis.risk));
    return goals;
}

}  // namespace beliefscope
