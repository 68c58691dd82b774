#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

/// Counts over the labelled samples of the data. An error is an answer that lacks the true class.
struct GoalTally {
    std::size_t samples = 0;
    std::size_t accepted = 0;
    std::size_t errors = 0;
};

/// The outcome of a goal. Its threshold is chosen on the reference set and then checked on the data.
struct GoalOutcome {
    enum class Kind { Errors, Coverage };

    Kind kind = Kind::Errors;
    double target = 0;
    /// The threshold on the uncertainty, or on the conformal rule's score.
    double threshold = 0;
    bool isGuaranteed = false;
    /// With confidence kConfidence, the true share of errors is at most this, or the true coverage is at least this.
    double bound = 0;
    std::size_t calibrationSamples = 0;

    GoalTally onData;
    std::optional<double> achieved;
    std::optional<Interval> interval;
    /// A few sentences that state the outcome and its cost.
    std::string text;
};

/// Returns an outcome for a conformal rule and one for a goal of few errors, if the analysis has them.
std::vector<GoalOutcome> goalsOf(const Analysis& analysis);

}  // namespace beliefscope
