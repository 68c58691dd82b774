#include "core/belief/rules.h"

#include "core/base/named.h"
#include "core/base/statistics.h"

namespace beliefscope {
namespace {

std::vector<int> largestMass(const Beliefs& beliefs, std::size_t sample, const ParameterValues& /*values*/) {
    const auto chosen = beliefs.focalSet(sample, argmax(beliefs.masses().row(sample)));
    return {chosen.begin(), chosen.end()};
}

std::vector<int> largestPignistic(const Beliefs& beliefs, std::size_t sample, const ParameterValues& /*values*/) {
    const Support support = beliefs.support(sample);
    const int best = beliefs.bestClass(sample, support);
    if (support.unknown >= support.pignistic[best]) return {};
    return {best};
}

}  // namespace

const std::vector<Rule>& ruleCatalogue() {
    static const std::vector<Rule> rules{
        {.name = "largest-mass",
         .title = "Largest mass",
         .description = "Answers with the set that holds the most belief: one class, several, all, or none.",
         .formula = "argmax m(A)",
         .choose = largestMass},
        {.name = "betp",
         .title = "Best bet (BetP)",
         .description = "Shares each set's mass equally among its classes, then answers with the single best class, "
                        "or \"unknown\" where ∅ holds more.",
         .formula = "BetP(k) = Σ m(A)/|A| over the sets A that hold k;  BetP(unknown) = m(∅)",
         .hedges = false,
         .choose = largestPignistic},
    };
    return rules;
}

const Rule& findRule(std::string_view name) {
    return findNamed(ruleCatalogue(), name, "rule");
}

Decisions decide(const Beliefs& beliefs, const Rule& rule, const ParameterValues& values, const Job& job) {
    Decisions decisions;
    for (std::size_t sample = 0; sample < beliefs.size(); ++sample) {
        job.throwIfStopped();
        const std::vector<int> chosen = rule.choose(beliefs, sample, values);
        const double mass = beliefs.massOf(sample, chosen);
        const auto size = static_cast<double>(chosen.size());
        decisions.append(chosen, chosen.empty() ? beliefs.classCount() + 1 + mass : size + 1 - mass);
    }
    return decisions;
}

}  // namespace beliefscope
