#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

/// Of the labelled samples of the data. An error is an answer that lacks the true class.
struct GoalTally {
    std::size_t samples = 0;
    std::size_t accepted = 0;
    std::size_t errors = 0;
};

/// What a stated goal came to: chosen on the reference set, and checked on the data.
struct GoalOutcome {
    enum class Kind { Errors, Coverage };

    Kind kind = Kind::Errors;
    double target = 0;
    /// On the uncertainty, or on the conformal rule's score.
    double threshold = 0;
    bool isGuaranteed = false;
    /// With kConfidence, the true share of errors is at most this, or the true coverage at least.
    double bound = 0;
    std::size_t calibrationSamples = 0;

    GoalTally onData;
    std::optional<double> achieved;
    std::optional<Interval> interval;
    /// All of this and its cost, in a few sentences.
    std::string text;
};

/// One for a conformal rule, and one for a goal of few errors.
std::vector<GoalOutcome> goalsOf(const Analysis& analysis);

}  // namespace beliefscope
