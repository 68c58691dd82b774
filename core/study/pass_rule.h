#pragma once

#include <cmath>

#include "core/belief/decisions.h"
#include "core/metrics/two_sample.h"
#include "core/study/fit_plan.h"

namespace beliefscope {

/// Decides which samples may ship. A sample's support is the model's plain softmax, summed over the pass classes. That
/// fits nothing, so every defect of the reference set can calibrate the threshold.
struct PassRule {
    std::vector<bool> isPassClass;
    /// Each row's support as log-odds, which keep their order where probabilities round to 1.
    std::vector<double> logOdds;
    /// A sample passes if its log-odds are above this and it is not unknown. Without a goal it is 0, or even odds.
    double threshold = 0;
    /// The defects of the reference set, with repeats counted once, and how many of them lie above the threshold.
    Count onReference;
    /// How many further defects are repeats of those.
    std::size_t repeats = 0;
    bool isGuaranteed = false;

    /// Returns the support that these logits give, as log-odds.
    double logOddsFor(std::span<const float> logits) const;
    bool passes(double support, Verdict verdict) const { return support > threshold && verdict != Verdict::Unknown; }
    bool isDefect(int label) const { return label >= 0 && !isPassClass[label]; }
    bool isGood(int label) const { return label >= 0 && isPassClass[label]; }
};

inline double probabilityOf(double logOdds) {
    return 1 / (1 + std::exp(-logOdds));
}

/// Returns a sentence that says why the settings' pass classes or goal of escapes do not suit the study, if they do
/// not.
std::optional<std::string> whyNoPassRule(const Settings& settings, const Study& study);

/// Returns the name of the commonest class among the samples that methods learn from. On a line, that is the good one.
std::string likelyPassClass(const Study& study);

/// The settings must name pass classes that suit the study.
PassRule passRuleFor(const Settings& settings, const Study& study, const FitPlan& plan, const Job& job = {});

}  // namespace beliefscope
