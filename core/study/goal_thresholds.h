#pragma once

#include "core/belief/conformal.h"
#include "core/metrics/risk_control.h"
#include "core/study/settings.h"
#include "core/study/study.h"

// The thresholds that the labelled ones of the held-out reference samples choose. By class, there is one for each
// class.
namespace beliefscope {

/// Returns none unless the rule is conformal.
std::vector<ConformalThreshold> conformalThresholds(const Settings& settings, const Study& study, const Rows& heldOut,
                                                    const Beliefs& beliefs);

Chooser prepareRule(const Settings& settings, int classCount, const std::vector<ConformalThreshold>& conformal);

/// Returns none unless there is a goal of few errors.
std::vector<RiskThreshold> riskThresholds(const Settings& settings, const Study& study, const Rows& heldOut,
                                          const Decisions& decisions);

/// Under a goal of few errors by class, it subtracts from each uncertainty the threshold of the answer's best class. If
/// that class has no guarantee, the result is above 0 whatever the uncertainty, so the answer is rejected.
Decisions fromClassThresholds(Decisions decisions, const Settings& settings, const std::vector<RiskThreshold>& risk);

}  // namespace beliefscope
