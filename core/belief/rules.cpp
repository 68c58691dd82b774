#include "core/belief/rules.h"

#include "core/base/named.h"
#include "core/base/statistics.h"
#include "core/belief/conformal.h"
#include "core/belief/risk_rules.h"
#include "core/belief/utility_rules.h"

namespace beliefscope {
namespace {

std::vector<int> largestMass(const Beliefs& beliefs, std::size_t sample) {
    const auto chosen = beliefs.focalSet(sample, argmax(beliefs.masses().row(sample)));
    return {chosen.begin(), chosen.end()};
}

std::vector<int> largestPignistic(const Beliefs& beliefs, std::size_t sample) {
    const Support support = beliefs.support(sample);
    const int best = beliefs.bestClass(sample, support);
    if (support.unknown >= support.pignistic[best]) return {};
    return {best};
}

double uncertaintyOf(const Beliefs& beliefs, std::size_t sample, const std::vector<int>& chosen) {
    const double mass = beliefs.massOf(sample, chosen);
    const auto size = static_cast<double>(chosen.size());
    if (chosen.empty()) return beliefs.classCount() + 1 + mass;
    // For a method that gathers evidence for classes, the mass on Ω is the lack of evidence. More of it then means more
    // uncertainty.
    const bool gathers =
        !beliefs.isNested() && std::ssize(beliefs.focalSet(sample, beliefs.focalCount() - 1)) == beliefs.classCount();
    return size == beliefs.classCount() && gathers ? size + mass : size + 1 - mass;
}

Rule topRule() {
    const Parameter count{.name = "k",
                          .title = "Classes k",
                          .help = "How many classes each answer has.",
                          .initial = 2,
                          .minimum = 1,
                          .maximum = 1000,
                          .step = 1,
                          .decimals = 0};
    return {.name = "top-k",
            .title = "Top k",
            .description = "Always answers with the k best classes.",
            .formula = "the k classes of largest BetP",
            .parameters = {count},
            .prepare = [count](const RuleInput& input) -> Chooser {
                const auto size = std::min(input.classCount, static_cast<int>(valueOf(count, input.parameters)));
                return [size](const Beliefs& beliefs, std::size_t sample) {
                    std::vector<int> classes = beliefs.ranking(sample);
                    classes.resize(size);
                    return classes;
                };
            }};
}

Rule cumulativeRule() {
    const Parameter share{.name = "share",
                          .title = "Probability",
                          .help = "The probability that the classes of an answer must reach together.",
                          .initial = 0.9,
                          .minimum = 0,
                          .maximum = 1};
    return {.name = "cumulative",
            .title = "Cumulative probability",
            .description = "Answers with the fewest classes whose probabilities add up to a given share.",
            .formula = "the smallest Aⱼ with p₁ + … + pⱼ ≥ share",
            .parameters = {share},
            .prepare = [share](const RuleInput& input) -> Chooser {
                // Masses are stored as floats. The tolerance keeps their rounding from missing a share that is met
                // exactly.
                return [wanted = valueOf(share, input.parameters) - 1e-7](const Beliefs& beliefs, std::size_t sample) {
                    const std::vector<double> p = beliefs.support(sample).probabilities();
                    std::vector<int> classes = beliefs.ranking(sample);
                    std::size_t size = 1;
                    for (double sum = p[classes[0]]; sum < wanted && size < classes.size();) sum += p[classes[size++]];
                    classes.resize(size);
                    return classes;
                };
            }};
}

std::vector<Rule> allRules() {
    std::vector<Rule> rules{
        {.name = "largest-mass",
         .title = "Largest mass",
         .description = "Answers with the set that holds the most belief: one class, several, all, or none.",
         .formula = "argmax m(A)",
         .prepare = [](const RuleInput&) { return largestMass; }},
        {.name = "betp",
         .title = "Best bet (BetP)",
         .description = "Shares each set's mass equally among its classes, then answers with the single best class, or "
                        "\"unknown\" where ∅ holds more.",
         .formula = "BetP(k) = Σ m(A)/|A| over the sets A that hold k;  BetP(unknown) = m(∅)",
         .canAnswerSeveral = false,
         .prepare = [](const RuleInput&) { return largestPignistic; }},
        topRule(),
        cumulativeRule(),
        overlapRule(),
        discountedRule(),
        utility65Rule(),
        fBetaRule(),
        classSelectiveRule(),
        owaRule(),
        lacRule(),
        apsRule()};
    std::ranges::move(riskRules(), std::back_inserter(rules));
    return rules;
}

}  // namespace

const std::vector<Rule>& ruleCatalogue() {
    static const std::vector<Rule> rules = allRules();
    return rules;
}

const Rule& findRule(std::string_view name) {
    return findNamed(ruleCatalogue(), name, "rule");
}

Decisions decide(const Beliefs& beliefs, const Chooser& choose, const Job& job) {
    Decisions decisions;
    for (std::size_t sample = 0; sample < beliefs.size(); ++sample) {
        job.throwIfStopped();
        if (sample % 2048 == 2047) job.report({"Deciding", sample, beliefs.size()});
        const std::vector<int> chosen = choose(beliefs, sample);
        decisions.append(chosen, uncertaintyOf(beliefs, sample, chosen));
    }
    return decisions;
}

}  // namespace beliefscope
