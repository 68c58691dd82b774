#include "core/analysis/goal.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/text.h"

namespace beliefscope {
namespace {

using GoalKind = GoalOutcome::Kind;

constexpr double kNoSingleThreshold = std::numeric_limits<double>::quiet_NaN();
constexpr const char* kIfDrawnAlike = "if the data is drawn like the reference set";
constexpr const char* kIfClassesAlike = "if each class is drawn like its reference samples";

/// Says whether a promise fails on a row. It says nothing if the promise is not about that row.
using FailureTest = std::function<std::optional<bool>(std::size_t row)>;

/// Classes are ranked by Wilson's lower bound on their share of failures, so that one unlucky sample does not decide.
std::optional<WorstClass> worstClassIn(const Rows& rows, const Study& study, const FailureTest& fails) {
    std::vector<Count> counts(study.classes().size());
    for (const std::size_t row : rows) {
        if (const auto failed = study.label(row) >= 0 ? fails(row) : std::nullopt)
            counts[study.label(row)].add(*failed);
    }
    const auto worst = std::ranges::max_element(counts, {}, [](const Count& count) {
        const auto [k, n] = std::pair<double, double>(count.events, count.trials);
        return k == 0 ? -1 : (k + 2 - 2 * std::sqrt(k * (n - k) / n + 1)) / (n + 4);
    });
    if (worst->events == 0) return std::nullopt;
    return WorstClass{static_cast<int>(worst - counts.begin()), *worst};
}

/// Measures the promise on the labelled data, and names its worst class. If the data has no labels, the worst class is
/// that among `calibration`. `things` are what is counted, and `failure` is what happens to some.
void checkOnData(GoalOutcome& goal, const Analysis& analysis, const Rows& calibration, const FailureTest& fails,
                 const std::string& things, const std::string& failure) {
    const Study& study = *analysis.study;
    Count failures;
    for (const std::size_t row : analysis.evaluation.rows) {
        if (study.label(row) < 0) continue;
        ++goal.onData.samples;
        if (const auto failed = fails(row)) failures.add(*failed);
    }
    const bool hasLabels = goal.onData.samples > 0;
    goal.onData.accepted = failures.trials;
    goal.onData.errors = failures.events;
    if (!hasLabels) goal.check = "The data has no labels to check it on.";
    if (failures.trials > 0) {
        const bool isCoverage = goal.kind == GoalKind::Coverage;
        const Count shown{isCoverage ? failures.trials - failures.events : failures.events, failures.trials};
        const Interval interval = goal.interval.emplace(rateInterval(shown.events, shown.trials));
        goal.achieved = shown.share();
        goal.check = fmt::format("On the data, {} of {} {} {}: {:.2f}% (95% interval {:.2f} to {:.2f}%).", shown.events,
                                 shown.trials, things, isCoverage ? "hold it" : failure, 100 * shown.share(),
                                 100 * interval.low, 100 * interval.high);
        const double allowed = goal.kind == GoalKind::FalseAlarms ? goal.bound : goal.target;
        if (isCoverage ? interval.high < goal.bound : allowed > 0 && interval.low > allowed) {
            goal.check += goal.isGuaranteed ? " That misses the goal: the data may be unlike the reference set."
                                            : " That misses the goal.";
        } else if (!isCoverage && goal.target > 0 && shown.share() > goal.target) {
            goal.check += " That is above the target, though it may be chance.";
        }
    }
    goal.worst = worstClassIn(hasLabels ? analysis.evaluation.rows : calibration, study, fails);
    if (!goal.worst) return;
    const Count& count = goal.worst->failures;
    goal.check += fmt::format(" The worst class{} is {}: {} of its {} {} {} ({:.1f}%).",
                              hasLabels ? "" : " of the reference set", study.classes()[goal.worst->classIndex],
                              count.events, count.trials, things, failure, 100 * count.share());
}

/// Returns how many reference samples it takes to gain this many held-out ones.
std::size_t toHoldOut(std::size_t samples, const Analysis& analysis) {
    return analysis.method().needs.reference ? 2 * samples : samples;
}

std::string promiseOf(const RiskThreshold& risk) {
    if (risk.accepted == 0)
        return fmt::format("No threshold keeps the errors on the reference set to {:g}%, so all is rejected.",
                           100 * risk.rate);
    const std::string chosen = fmt::format("Reject above an uncertainty of {:.4g}.", risk.uncertainty);
    if (risk.isGuaranteed)
        return fmt::format(
            "{} With 95% confidence, at most {:g}% of the accepted answers are then wrong, {}. That is an average over "
            "all classes.",
            chosen, 100 * risk.rate, kIfDrawnAlike);
    return fmt::format(
        "{} That met {:g}% on the reference set, but its {} samples cannot vouch for it: the 95% bound is {:.2f}%, {}. "
        "Even with no error, a guarantee takes {} accepted ones.",
        chosen, 100 * risk.rate, risk.samples, 100 * risk.bound(), kIfDrawnAlike, samplesToGuarantee(risk.rate));
}

std::string promiseOfErrorsByClass(const Analysis& analysis) {
    const double rate = analysis.settings.errorGoal;
    const std::size_t needed = samplesToGuarantee(rate);
    Words tooFew;
    Words tooWrong;
    for (std::size_t k = 0; k < analysis.risk.size(); ++k) {
        const RiskThreshold& risk = analysis.risk[k];
        const std::string& name = analysis.study->classes()[k];
        if (risk.samples < needed)
            tooFew.push_back(fmt::format("{} ({} more)", name, toHoldOut(needed - risk.samples, analysis)));
        if (risk.samples >= needed && !risk.isGuaranteed) tooWrong.push_back(name);
    }
    std::string text = fmt::format(
        "Each answered class has its own threshold. With 95% confidence for each, at most {:g}% of its accepted "
        "answers are wrong, {}.",
        100 * rate, kIfDrawnAlike);
    if (!tooFew.empty())
        text += fmt::format(" A class with too few reference samples is always rejected. More are needed of {}.",
                            listInWords(tooFew, "and", 6, "other classes"));
    if (!tooWrong.empty())
        text += fmt::format(" Every answer of {} is rejected, since the reference set cannot vouch for any threshold.",
                            listInWords(tooWrong, "or"));
    return text;
}

GoalOutcome ofErrors(const Analysis& analysis) {
    const RiskThreshold& first = analysis.risk.front();
    const bool isByClass = analysis.settings.isByClass;
    GoalOutcome goal{GoalKind::Errors, first.rate, isByClass ? 0 : first.uncertainty,
                     std::ranges::any_of(analysis.risk, &RiskThreshold::isGuaranteed),
                     isByClass ? first.rate : first.bound()};
    for (const RiskThreshold& risk : analysis.risk) goal.calibrationSamples += risk.samples;
    const RejectPoint point = analysis.evaluation.curve.above(goal.threshold);
    goal.promise = isByClass ? promiseOfErrorsByClass(analysis) : promiseOf(first);
    goal.cost = fmt::format("{:.1f}% of the data is rejected.", 100 * point.share);
    const auto isWrong = [&](std::size_t row) -> std::optional<bool> {
        if (point.rejects(analysis.decisions.uncertainty()[row])) return std::nullopt;
        return !contains(analysis.decisions.set(row), analysis.study->label(row));
    };
    checkOnData(goal, analysis, analysis.run->heldOut, isWrong, "accepted answers", "are wrong");
    const auto isAcceptedUnknown = [&](std::size_t row) {
        return analysis.study->label(row) >= 0 && analysis.verdict(row) == Verdict::Unknown && isWrong(row).has_value();
    };
    if (std::ranges::any_of(analysis.evaluation.rows, isAcceptedUnknown))
        goal.check += " An accepted answer of unknown counts as wrong here.";
    return goal;
}

std::string promiseOfCoverage(const GoalOutcome& goal, const Analysis& analysis) {
    const ConformalThreshold& first = analysis.conformal.front();
    if (analysis.settings.isByClass) {
        Words tooFew;
        for (std::size_t k = 0; k < analysis.conformal.size(); ++k) {
            const ConformalThreshold& own = analysis.conformal[k];
            if (std::isinf(own.score))
                tooFew.push_back(fmt::format("{} ({} more)", isolated(analysis.study->classes()[k]),
                                             toHoldOut(own.samplesNeeded() - own.samples, analysis)));
        }
        return fmt::format(
            "Each true class has its own threshold. Each is then in the answer {:g}% of the time on average, and with "
            "95% confidence at least {:.2f}%, {}.{}",
            100 * goal.target, 100 * goal.bound, kIfClassesAlike,
            tooFew.empty()
                ? ""
                : fmt::format(" A class with too few reference samples is in every answer. More are needed of {}.",
                              listInWords(tooFew, "and", 6, "other classes")));
    }
    if (std::isinf(first.score))
        return fmt::format("{} samples are too few to calibrate on: it takes {}, so every answer is \"anything\".",
                           first.samples, first.samplesNeeded());
    const std::string rule = analysis.settings.rule == lacRule().name
                                 ? fmt::format("every class of probability {:.3g} or more", 1 - first.score)
                                 : fmt::format("the best classes, until their probabilities pass {:.6g}", first.score);
    return fmt::format(
        "Answer with {}. The true class is then among them {:g}% of the time on average over all classes, and with 95% "
        "confidence at least {:.2f}%, {}.",
        rule, 100 * goal.target, 100 * goal.bound, kIfDrawnAlike);
}

GoalOutcome ofCoverage(const Analysis& analysis) {
    const ConformalThreshold& first = analysis.conformal.front();
    GoalOutcome goal{GoalKind::Coverage, 1 - first.missRate,
                     analysis.settings.isByClass ? kNoSingleThreshold : first.score, true, 1};
    for (const ConformalThreshold& own : analysis.conformal) {
        // Given the calibration samples, the chance of a miss follows Beta(n + 1 − rank, rank).
        if (std::isfinite(own.score))
            goal.bound = std::min(goal.bound, 1 - upperBound(own.samples - own.rank, own.samples));
        goal.calibrationSamples += own.samples;
    }
    goal.promise = promiseOfCoverage(goal, analysis);
    if (const auto size = analysis.evaluation.scores.meanSize)
        goal.cost = fmt::format("{:.2f} classes an answer.", *size);
    const auto misses = [&](std::size_t row) {
        return std::optional(!contains(analysis.decisions.set(row), analysis.study->label(row)));
    };
    checkOnData(goal, analysis, analysis.run->heldOut, misses, "answers", "lack it");
    return goal;
}

/// Formats a support as a percentage, with enough digits to tell it from 0 and 100%.
std::string supportInWords(double logOdds) {
    const int decimals = std::clamp(static_cast<int>(std::abs(logOdds) / std::log(10)), 0, 12) + (logOdds == 0 ? 0 : 1);
    return fmt::format("{:.{}f}%", 100 * probabilityOf(logOdds), decimals);
}

std::string promiseOfEscapes(const GoalOutcome& goal, const Analysis& analysis) {
    const PassRule& rule = *analysis.pass;
    const Count& defects = rule.onReference;
    std::string text;
    if (rule.isGuaranteed) {
        text = fmt::format(
            "With 95% confidence, at most {:g}% of defects pass, if they are drawn like the reference set's {} "
            "defects. That does not cover a new kind of defect. More reference defects would allow a looser threshold.",
            100 * goal.target, defects.trials);
    } else if (goal.target == 0) {
        text = "Nothing is guaranteed without a goal of escapes.";
    } else if (const std::size_t more = defectsNeeded(analysis); more > 0) {
        text = fmt::format(
            "Nothing is guaranteed yet. A guarantee needs {} defects in the reference set, which is {} more.",
            defects.trials + more, more);
        if (rule.repeats > 0)
            text += fmt::format(" ({} of its images of defects show the same part as another, and do not count.)",
                                rule.repeats);
    } else {
        text = fmt::format("Nothing is guaranteed: the goal of {:g}% takes a stricter threshold.", 100 * goal.target);
    }
    if (!rule.isGuaranteed && defects.trials > 0)
        text += fmt::format(
            " On the reference set, {} of {} defects pass. The true rate may be up to {:.1f}%, and higher for a new "
            "kind of defect.",
            defects.events, defects.trials, 100 * goal.bound);
    return text +
           fmt::format(" A sample passes if it is not unknown, and the model's softmax gives \"{}\" more than {}.",
                       listInWords(analysis.settings.passClasses, "or"), supportInWords(rule.threshold));
}

GoalOutcome ofEscapes(const Analysis& analysis) {
    const Study& study = *analysis.study;
    const PassRule& rule = *analysis.pass;
    const double target = analysis.settings.escapeGoal;
    GoalOutcome goal{GoalKind::Escapes,
                     target,
                     probabilityOf(rule.threshold),
                     rule.isGuaranteed,
                     rule.isGuaranteed ? target : upperBound(rule.onReference.events, rule.onReference.trials),
                     rule.onReference.trials};
    goal.promise = promiseOfEscapes(goal, analysis);
    const PassCounts counts = passCountsOf(analysis);
    const Count& reviewed = counts.goodReviewed.trials > 0 ? counts.goodReviewed : counts.allReviewed;
    goal.cost =
        fmt::format("{:.1f}% of the {} to review ({} of {}).", 100 * reviewed.share(),
                    counts.goodReviewed.trials > 0 ? "good parts go" : "data goes", reviewed.events, reviewed.trials);
    const auto escapes = [&](std::size_t row) {
        return rule.isDefect(study.label(row)) ? std::optional(analysis.passes(row)) : std::nullopt;
    };
    checkOnData(goal, analysis, study.reference() != nullptr ? study.untrained(study.reference()->rows()) : Rows(),
                escapes, "defects", "pass");
    goal.onData = {counts.escapes.trials, counts.escapes.events, counts.escapes.events};
    if (const Count& foreign = counts.outOfDomainPassed; foreign.trials > 0)
        goal.check += fmt::format("{}Of the {} out-of-domain samples, {} pass.", goal.check.empty() ? "" : " ",
                                  foreign.trials, foreign.events);
    return goal;
}

}  // namespace

std::string GoalOutcome::text() const {
    return promise + (cost.empty() ? "" : " The cost: " + cost) + (check.empty() ? "" : ' ' + check);
}

std::vector<GoalOutcome> goalsOf(const Analysis& analysis) {
    std::vector<GoalOutcome> goals;
    if (analysis.pass) goals.push_back(ofEscapes(analysis));
    if (!analysis.conformal.empty()) goals.push_back(ofCoverage(analysis));
    if (!analysis.risk.empty()) goals.push_back(ofErrors(analysis));
    return goals;
}

std::optional<GoalOutcome> falseAlarmsOf(const Analysis& analysis) {
    const FittedMethod& fit = *analysis.run->fitted;
    if (!fit.falseAlarmRate || analysis.run->basis != FitBasis::Reference) return std::nullopt;
    const double rate = *fit.falseAlarmRate;
    const bool isByClass = analysis.settings.isByClass;
    const std::size_t samples = fit.calibrationRows.size();
    const std::size_t ranked = isByClass ? samples / analysis.study->classes().size() : samples;
    GoalOutcome goal{GoalKind::FalseAlarms,
                     rate,
                     kNoSingleThreshold,
                     true,
                     upperBound(static_cast<std::size_t>(rate * static_cast<double>(ranked)), ranked),
                     samples};
    goal.promise = fmt::format("On average {}, at most {:g}% of ordinary samples look even partly unknown, {}.",
                               isByClass ? "within each class" : "over all classes", 100 * rate,
                               isByClass ? kIfClassesAlike : kIfDrawnAlike);
    const auto isAlarm = [&](std::size_t row) { return std::optional(analysis.beliefs().massOf(row, {}) > 0); };
    checkOnData(goal, analysis, fit.calibrationRows, isAlarm, "samples", "do");
    return goal;
}

std::string passInWords(const Analysis& analysis, std::size_t row) {
    const PassRule& rule = *analysis.pass;
    if (analysis.verdict(row) == Verdict::Unknown) return "It goes to review, since it is unknown.";
    const char* outcome = !analysis.passes(row)                       ? "It goes to review"
                          : rule.isDefect(analysis.study->label(row)) ? "It escapes: it is a defect, and passes"
                                                                      : "It passes";
    return fmt::format("{}. The plain softmax gives \"{}\" {}, and the threshold is {}.", outcome,
                       listInWords(analysis.settings.passClasses, "or"),
                       rule.logOdds[row] < -7 ? "under 0.1%" : supportInWords(rule.logOdds[row]),
                       supportInWords(rule.threshold));
}

PassCounts passCountsOf(const Analysis& analysis) {
    PassCounts counts;
    for (const std::size_t row : analysis.evaluation.rows) {
        const int label = analysis.study->label(row);
        if (analysis.pass->isDefect(label)) counts.escapes.add(analysis.passes(row));
        if (analysis.pass->isGood(label)) counts.goodReviewed.add(!analysis.passes(row));
        counts.allReviewed.add(!analysis.passes(row));
    }
    for (const std::size_t row : analysis.evaluation.outOfDomainRows())
        counts.outOfDomainPassed.add(analysis.passes(row));
    return counts;
}

std::size_t defectsNeeded(const Analysis& analysis) {
    const std::size_t needed = analysis.settings.escapeGoal > 0 ? samplesToGuarantee(analysis.settings.escapeGoal) : 0;
    return needed - std::min(needed, analysis.pass->onReference.trials);
}

}  // namespace beliefscope
