#include "core/belief/risk_rules.h"

#include <cmath>

namespace beliefscope {
namespace {

/// A gain smaller than this is rounding error in the stored masses, and counts as a tie.
constexpr double kLeastRiskGain = 1e-7;

struct Attitude {
    double rejectCost = 0;
    double unknownCost = 0;
    /// The weight of the best case against the worst. If it is absent, all cases count equally (the pignistic risk).
    std::optional<double> optimism;
};

std::vector<int> leastRisk(const Attitude& attitude, const Beliefs& beliefs, std::size_t sample) {
    const int classCount = beliefs.classCount();
    const Support support = beliefs.support(sample);
    const bool mayBeUnknown = attitude.unknownCost > 0;
    const ClassSet all = ClassSet::all(classCount);
    const double outsideShare =
        mayBeUnknown ? beliefs.massOf(sample, all.classes()) * attitude.optimism.value_or(1.0 / (classCount + 1)) : 0;
    const auto riskOf = [&](int k) {
        return 1 - (attitude.optimism ? std::lerp(support.belief[k], support.plausibility[k], *attitude.optimism)
                                      : support.pignistic[k] - outsideShare / classCount);
    };

    std::vector<int> answer;
    double least = std::numeric_limits<double>::infinity();
    const auto offer = [&](std::span<const int> classes, double risk) {
        if (risk > least - kLeastRiskGain) return;
        answer.assign(classes.begin(), classes.end());
        least = risk;
    };
    for (const int k : beliefs.ranking(sample)) offer({&k, 1}, riskOf(k));
    if (attitude.rejectCost > 0) offer(all.classes(), attitude.rejectCost);
    if (mayBeUnknown) offer({}, attitude.unknownCost * (1 - support.unknown - outsideShare));
    return answer;
}

Parameter costOf(std::string name, std::string title, std::string help, double initial) {
    return {.name = std::move(name),
            .title = std::move(title),
            .help = std::move(help),
            .initial = initial,
            .maximum = 1,
            .minimumLabel = "never"};
}

/// Completes a risk rule. If the rule has a parameter of its own, that parameter replaces `optimism`.
Rule withRisk(Rule rule, std::optional<double> optimism) {
    const Parameter reject =
        costOf("reject", "Cost of rejecting", "What answering \"anything\" costs, as a share of a wrong class.", 0.2);
    const Parameter unknown =
        costOf("unknown", "Cost of \"unknown\"",
               "What calling a sample of a known class unknown costs, as a share of a wrong class.", 0.22);
    rule.prepare = [=, own = rule.parameters](const RuleInput& input) -> Chooser {
        const Attitude attitude{valueOf(reject, input.parameters), valueOf(unknown, input.parameters),
                                own.empty() ? optimism : valueOf(own.front(), input.parameters)};
        return [attitude](const Beliefs& beliefs, std::size_t sample) { return leastRisk(attitude, beliefs, sample); };
    };
    rule.parameters.insert(rule.parameters.end(), {reject, unknown});
    rule.description += " It answers with a class, rejects (\"anything\"), or says \"unknown\".";
    rule.formula = "argmin Σ m(B) · " + rule.formula;
    rule.rejects = true;
    return rule;
}

}  // namespace

std::vector<Rule> riskRules() {
    return {withRisk({.name = "upper",
                      .title = "Risk: upper (pessimist)",
                      .description = "Takes the act that costs least in the worst case.",
                      .formula = "the largest loss over the classes of B"},
                     0),
            withRisk({.name = "lower",
                      .title = "Risk: lower (optimist)",
                      .description = "Takes the act that costs least in the best case.",
                      .formula = "the smallest loss over the classes of B"},
                     1),
            withRisk({.name = "pignistic",
                      .title = "Risk: pignistic",
                      .description = "Takes the act that costs least on average.",
                      .formula = "the mean loss over the classes of B"},
                     std::nullopt),
            withRisk({.name = "hurwicz",
                      .title = "Risk: Hurwicz",
                      .description = "Takes the act that costs least in a mix of the best and the worst case.",
                      .formula = "[ρ min + (1 − ρ) max] of the loss over the classes of B",
                      .parameters = {{.name = "rho",
                                      .title = "Optimism ρ",
                                      .help = "At 1 only the best case counts, and at 0 only the worst.",
                                      .initial = 0.5,
                                      .maximum = 1,
                                      .step = 0.05}}},
                     std::nullopt)};
}

}  // namespace beliefscope
