#include "core/belief/conformal.h"

#include <cmath>
#include <utility>

namespace beliefscope {
namespace {

/// Rounds up with a tolerance, since a value that should be whole can come out slightly above it in floating point.
std::size_t roundedUp(double value) {
    return static_cast<std::size_t>(std::ceil(value - 1e-9));
}

std::vector<double> fallingProbabilities(const Beliefs& beliefs, std::size_t sample, const std::vector<int>& ranking) {
    const std::vector<double> p = beliefs.support(sample).probabilities();
    std::vector<double> falling(p.size());
    for (std::size_t place = 0; place < p.size(); ++place) falling[place] = p[ranking[place]];
    return falling;
}

Rule conformal(Rule rule) {
    rule.parameters = {missRateParameter()};
    rule.prepare = [scoresOf = rule.scores](const RuleInput& input) -> Chooser {
        return [scoresOf, thresholds = input.thresholds](const Beliefs& beliefs, std::size_t sample) {
            std::vector<int> classes = beliefs.ranking(sample);
            const std::vector<double> scores = scoresOf(fallingProbabilities(beliefs, sample, classes));
            std::size_t kept = 0;
            for (std::size_t place = 0; place < classes.size(); ++place) {
                if (scores[place] <= thresholds[thresholds.size() > 1 ? classes[place] : 0])
                    classes[kept++] = classes[place];
            }
            classes.resize(kept);
            return classes;
        };
    };
    return rule;
}

}  // namespace

const Parameter& missRateParameter() {
    static const Parameter parameter{.name = "alpha",
                                     .title = "Misses α",
                                     .help = "On average, at most this share of the answers lacks the true class.",
                                     .initial = 0.05,
                                     .minimum = 0.0001,
                                     .maximum = 0.5,
                                     .decimals = 4};
    return parameter;
}

Rule lacRule() {
    return conformal({.name = "lac",
                      .title = "Guaranteed (LAC)",
                      .description = "Answers with every class above a probability that the reference set chooses, so "
                                     "that the true class is seldom missed. Where no class is, the answer is empty.",
                      .formula = "{k : 1 − pₖ ≤ t}, with t the ⌈(n + 1)(1 − α)⌉-th smallest score of a true class",
                      .scores = [](std::vector<double> falling) {
                          for (double& value : falling) value = 1 - value;
                          return falling;
                      }});
}

/// The score leaves out the class's own p. Including it would give the worst scores to confident, correct samples, and
/// make nearly every set Ω.
Rule apsRule() {
    return conformal(
        {.name = "aps",
         .title = "Guaranteed (APS)",
         .description = "Takes the best classes up to a total probability that the reference set chooses, so that the "
                        "true class is seldom missed. Hard images get larger answers.",
         .formula = "{j : p₁ + … + pⱼ₋₁ ≤ t}, with t the ⌈(n + 1)(1 − α)⌉-th smallest score of a true class",
         .scores = [](std::vector<double> falling) {
             for (double above = 0; double& value : falling) value = std::exchange(above, above + value);
             return falling;
         }});
}

std::size_t ConformalThreshold::samplesNeeded() const {
    return roundedUp(1 / missRate) - 1;
}

ConformalThreshold conformalThreshold(std::vector<double> scores, double missRate) {
    const std::size_t rank = roundedUp(static_cast<double>(scores.size() + 1) * (1 - missRate));
    std::sort(scores.begin(), scores.end());
    return {missRate, scores.size(), rank,
            rank <= scores.size() ? scores[rank - 1] : std::numeric_limits<double>::infinity()};
}

double scoreOfLabel(const Rule& rule, const Beliefs& beliefs, std::size_t sample, int label) {
    const std::vector<int> ranking = beliefs.ranking(sample);
    return rule.scores(fallingProbabilities(beliefs, sample, ranking))
        .at(std::ranges::find(ranking, label) - ranking.begin());
}

}  // namespace beliefscope
