#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

/// Counts over the labelled samples of the data. An error is an answer that lacks the true class. For escapes, the
/// samples are the defects, and each one that passes is accepted and an error.
struct GoalTally {
    std::size_t samples = 0;
    std::size_t accepted = 0;
    std::size_t errors = 0;
};

/// The true class on which a promise fails the most surely.
struct WorstClass {
    int classIndex = 0;
    Count failures;
};

/// The outcome of a promise. Its threshold is chosen on the reference set and then checked on the data.
struct GoalOutcome {
    enum class Kind { Errors, Coverage, Escapes, FalseAlarms };
    Kind kind = Kind::Errors;
    double target = 0;
    /// The threshold on the uncertainty, on the conformal rule's score, or on the support for passing. It is NaN if
    /// there is no single one.
    double threshold = 0;
    bool isGuaranteed = false;
    /// With confidence kConfidence, the true share of failures is at most this, or the true coverage is at least this.
    double bound = 0;
    std::size_t calibrationSamples = 0;
    GoalTally onData;
    std::optional<double> achieved;
    std::optional<Interval> interval;
    std::optional<WorstClass> worst;

    // These three are whole sentences, or empty.
    std::string promise;
    std::string cost;
    std::string check;

    std::string text() const;
};

template <>
inline constexpr std::string_view kNames<GoalOutcome::Kind> = "errors|coverage|escapes|false_alarms";

/// Returns an outcome for pass or fail, for a conformal rule and for a goal of few errors, if the analysis has them.
std::vector<GoalOutcome> goalsOf(const Analysis& analysis);

/// Returns the outcome of the method's own promise about false alarms, if it makes one.
std::optional<GoalOutcome> falseAlarmsOf(const Analysis& analysis);

/// Returns whether the row passes, and why. There must be a pass rule.
std::string passInWords(const Analysis& analysis, std::size_t row);

/// How the evaluated samples fare under the pass rule. Each event is a sample that fares badly.
struct PassCounts {
    Count escapes;
    Count goodReviewed;
    /// Labelled or not.
    Count allReviewed;
    Count outOfDomainPassed;
};

PassCounts passCountsOf(const Analysis& analysis);

/// Returns how many more defects the reference set needs before it can guarantee the goal of escapes.
std::size_t defectsNeeded(const Analysis& analysis);

}  // namespace beliefscope
