#include "core/study/goal_thresholds.h"

namespace beliefscope {

std::vector<ConformalThreshold> conformalThresholds(const Settings& settings, const Study& study, const Rows& heldOut,
                                                    const Beliefs& beliefs) {
    const Rule& rule = findRule(settings.rule);
    if (!rule.scores) return {};
    std::vector<std::vector<double>> scores(settings.isByClass ? study.classCount() : 1);
    for (const std::size_t row : heldOut) {
        if (const int label = study.label(row); label >= 0)
            scores[settings.isByClass ? label : 0].push_back(scoreOfLabel(rule, beliefs, row, label));
    }
    const double missRate = valueOf(missRateParameter(), settings.ruleParameters);
    return collect<ConformalThreshold>(scores, [&](const auto& some) { return conformalThreshold(some, missRate); });
}

Chooser prepareRule(const Settings& settings, int classCount, const std::vector<ConformalThreshold>& conformal) {
    RuleInput input{classCount, settings.ruleParameters};
    input.thresholds = collect<double>(conformal, std::mem_fn(&ConformalThreshold::score));
    return findRule(settings.rule).prepare(input);
}

std::vector<RiskThreshold> riskThresholds(const Settings& settings, const Study& study, const Rows& heldOut,
                                          const Decisions& decisions) {
    if (settings.errorGoal <= 0) return {};
    std::vector<std::vector<JudgedAnswer>> answers(settings.isByClass ? study.classCount() : 1);
    for (const std::size_t row : heldOut) {
        const auto set = decisions.set(row);
        if (study.label(row) < 0 || (settings.isByClass && set.empty())) continue;
        answers[settings.isByClass ? set.front() : 0].push_back(
            {decisions.uncertainty()[row], !contains(set, study.label(row))});
    }
    return collect<RiskThreshold>(answers, [&](const auto& some) { return chooseThreshold(some, settings.errorGoal); });
}

Decisions fromClassThresholds(Decisions decisions, const Settings& settings, const std::vector<RiskThreshold>& risk) {
    if (risk.empty() || !settings.isByClass) return decisions;
    for (std::size_t row = 0; row < decisions.size(); ++row) {
        const double uncertainty = decisions.uncertainty()[row];
        const auto set = decisions.set(row);
        const bool isVouched = !set.empty() && risk[set.front()].isGuaranteed;
        const double positive = uncertainty >= 0 ? 1 + uncertainty : 1 / (1 - uncertainty);
        decisions.setUncertainty(row, isVouched ? uncertainty - risk[set.front()].uncertainty : positive);
    }
    return decisions;
}

}  // namespace beliefscope
