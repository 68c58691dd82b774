#include "core/belief/utility_rules.h"

#include <cmath>

namespace beliefscope {
namespace {

/// A gain smaller than this is rounding error in the stored masses, and counts as a tie.
constexpr double kLeastGain = 1e-7;

/// A sample's ranking, and each class's place in it.
struct Ranked {
    Ranked(const Beliefs& beliefs, std::size_t sample) : classes(beliefs.ranking(sample)), places(classes.size()) {
        for (std::size_t place = 0; place < classes.size(); ++place) places[classes[place]] = place;
    }

    /// Returns the prefix of the ranking with the greatest worth. `worth[j]` is the worth of the first j classes.
    std::vector<int> best(const std::vector<double>& worth) && {
        std::size_t size = 0;
        for (std::size_t j = 1; j < worth.size(); ++j) {
            if (worth[j] > worth[size] + kLeastGain) size = j;
        }
        classes.resize(size);
        return std::move(classes);
    }

    std::vector<int> classes;
    std::vector<std::size_t> places;
};

/// Nested sets of sizes i and j overlap by min(i, j)/max(i, j).
std::vector<double> overlapsOfNested(std::span<const float> masses) {
    std::vector<double> overlaps(masses.size());
    double larger = 0;
    for (std::size_t j = masses.size() - 1; j >= 1; --j) {
        overlaps[j] = static_cast<double>(j) * larger;
        larger += masses[j] / static_cast<double>(j);
    }
    double smaller = 0;
    for (std::size_t j = 1; j < masses.size(); ++j) {
        smaller += static_cast<double>(j) * masses[j];
        overlaps[j] += smaller / static_cast<double>(j);
    }
    overlaps[0] = masses[0];
    return overlaps;
}

std::vector<double> overlapsOfShared(const Beliefs& beliefs, std::size_t sample, const Ranked& ranked) {
    std::vector<double> singles(ranked.classes.size());
    std::vector<double> overlaps(singles.size() + 1);
    for (std::size_t index = 0; index < beliefs.focalCount(); ++index) {
        const ClassSet focal(beliefs.focalSet(sample, index));
        const double mass = beliefs.masses()(sample, index);
        if (focal.size() == 0) overlaps[0] += mass;
        if (focal.size() == 1) singles[ranked.places[focal.classes().front()]] += mass;
        for (std::size_t j = 1, shared = 0; focal.size() > 1 && j < overlaps.size(); ++j) {
            shared += focal.contains(ranked.classes[j - 1]) ? 1 : 0;
            overlaps[j] += mass * static_cast<double>(shared) / static_cast<double>(j + focal.size() - shared);
        }
    }
    std::partial_sum(singles.begin(), singles.end(), singles.begin());
    for (std::size_t j = 1; j < overlaps.size(); ++j) overlaps[j] += singles[j - 1] / static_cast<double>(j);
    return overlaps;
}

std::vector<int> largestOverlap(const Beliefs& beliefs, std::size_t sample) {
    Ranked ranked(beliefs, sample);
    const std::vector<double> overlaps =
        beliefs.isNested() ? overlapsOfNested(beliefs.masses().row(sample)) : overlapsOfShared(beliefs, sample, ranked);
    return std::move(ranked).best(overlaps);
}

/// Returns m(∅) at index 0, and ν bel(Aⱼ) + (1 − ν) pl(Aⱼ) at each index j from 1.
std::vector<double> chancesOfHolding(const Beliefs& beliefs, std::size_t sample, const Ranked& ranked,
                                     double pessimism) {
    std::vector<double> chances(ranked.classes.size() + 1);
    for (std::size_t index = 0; index < beliefs.focalCount(); ++index) {
        const auto focal = beliefs.focalSet(sample, index);
        const double mass = beliefs.masses()(sample, index);
        if (focal.empty()) {
            chances[0] += mass;
            continue;
        }
        const auto [first, last] = beliefs.isNested()
                                       ? std::ranges::min_max_result<int>{focal.front(), focal.back()}
                                       : std::ranges::minmax(focal, {}, [&](int k) { return ranked.places[k]; });
        chances[ranked.places[first] + 1] += (1 - pessimism) * mass;
        chances[ranked.places[last] + 1] += pessimism * mass;
    }
    std::partial_sum(chances.begin() + 1, chances.end(), chances.begin() + 1);
    return chances;
}

/// The utility of a set when it holds the true class, and when it does not.
struct Utility {
    double hit = 1;
    double miss = 0;
};

/// Completes a utility rule. `utilityOf` takes the set's size and the value of the rule's own parameter, if it has one.
Rule withUtility(Rule rule, Utility (*utilityOf)(int size, double value)) {
    rule.parameters.push_back(
        {.name = "pessimism",
         .title = "Pessimism ν",
         .help =
             "How mass on a set counts. At 1 its worst class is expected, which gives larger answers; at 0 its best.",
         .initial = 0.5,
         .minimum = 0,
         .maximum = 1,
         .step = 0.05});
    rule.formula = "argmax EU(A), with " + rule.formula;
    rule.prepare = [parameters = rule.parameters, utilityOf](const RuleInput& input) -> Chooser {
        std::vector<Utility> bySize{{}};
        for (int size = 1; size <= input.classCount; ++size)
            bySize.push_back(utilityOf(size, valueOf(parameters.front(), input.parameters)));
        return [bySize, pessimism = valueOf(parameters.back(), input.parameters)](const Beliefs& beliefs,
                                                                                  std::size_t sample) {
            Ranked ranked(beliefs, sample);
            std::vector<double> worth = chancesOfHolding(beliefs, sample, ranked, pessimism);
            for (std::size_t j = 0; j < worth.size(); ++j)
                worth[j] = std::lerp(bySize[j].miss, bySize[j].hit, worth[j]);
            return std::move(ranked).best(worth);
        };
    };
    return rule;
}

/// Finds by bisection the rate at which the OWA weights decay, as exp(−rate · k). Their mean index, counted from 0, has
/// a closed form and decreases as the rate grows.
double owaRate(int size, double tolerance) {
    const double wanted = (1 - tolerance) * (size - 1);
    double low = 1e-7;
    double high = 50;
    for (int step = 0; step < 60; ++step) {
        const double rate = std::sqrt(low * high);
        (1 / std::expm1(rate) - size / std::expm1(size * rate) > wanted ? low : high) = rate;
    }
    return low;
}

double firstOwaWeight(int size, double rate) {
    return std::expm1(-rate) / std::expm1(-size * rate);
}

}  // namespace

Rule overlapRule() {
    return {.name = "iou",
            .title = "Best overlap (IoU)",
            .description = "Answers with the set that overlaps most, on average, with the sets that hold the belief.",
            .formula = "argmin Σ m(B) · (1 − |A ∩ B|/|A ∪ B|)",
            .prepare = [](const RuleInput&) { return largestOverlap; }};
}

Rule discountedRule() {
    return withUtility({.name = "discounted",
                        .title = "Utility: discounted",
                        .description = "Answers with the set of best expected worth, where a pair that holds the true "
                                       "class is worth ½. It seldom pays to name several.",
                        .formula = "u = 1/|A| where A holds the class"},
                       [](int size, double /*value*/) { return Utility{1.0 / size}; });
}

Rule utility65Rule() {
    return withUtility(
        {.name = "u65",
         .title = "Utility: u65",
         .description =
             "Answers with the set of best expected worth, where a pair that holds the true class is worth 0.65.",
         .formula = "u = 1.6/|A| − 0.6/|A|² where A holds the class"},
        [](int size, double /*value*/) { return Utility{(1.6 - 0.6 / size) / size}; });
}

Rule fBetaRule() {
    return withUtility(
        {.name = "f-beta",
         .title = "Utility: F-score",
         .description =
             "Answers with the set of best expected F-score, which weighs holding the true class against naming few.",
         .formula = "u = (1 + β²)/(β² + |A|) where A holds the class",
         .parameters = {{.name = "beta",
                         .title = "Caution β",
                         .help = "A larger β makes a miss worse than a large answer.",
                         .initial = 1,
                         .minimum = 0,
                         .maximum = 10,
                         .step = 0.1}}},
        [](int size, double beta) { return Utility{(1 + beta * beta) / (beta * beta + size)}; });
}

Rule classSelectiveRule() {
    return withUtility({.name = "class-selective",
                        .title = "Utility: cost a class",
                        .description = "Answers with the set of least expected cost, where missing the true class "
                                       "costs 1, and each further class a little.",
                        .formula = "u = 1 − [A misses the class] − cost · (|A| − 1)",
                        .parameters = {{.name = "cost",
                                        .title = "Cost a class",
                                        .help = "What each class past the first costs, as a share of a miss.",
                                        .initial = 0.2,
                                        .minimum = 0,
                                        .maximum = 0.5}}},
                       [](int size, double cost) {
                           return Utility{1 - cost * (size - 1), -cost * (size - 1)};
                       });
}

Rule owaRule() {
    return withUtility(
        {.name = "owa",
         .title = "Utility: OWA",
         .description = "Answers with the set of best expected worth under an ordered weighted average, whose "
                        "tolerance says what a pair that holds the true class is worth.",
         .formula = "u = the first of |A| weights of greatest entropy with tolerance γ",
         .parameters = {{.name = "gamma",
                         .title = "Tolerance γ",
                         .help = "The worth of a pair that holds the true class. At 0.5 it is the discounted utility.",
                         .initial = 0.8,
                         .minimum = 0.5,
                         .maximum = 1,
                         .step = 0.05}}},
        [](int size, double tolerance) { return Utility{firstOwaWeight(size, owaRate(size, tolerance))}; });
}

}  // namespace beliefscope
