#include "core/base/statistics.h"
#include "core/belief/conformal.h"
#include "core/belief/utility_rules.h"
#include "core/metrics/set_scores.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

using Classes = std::vector<int>;

Beliefs probabilities(const std::vector<float>& p) {
    Beliefs beliefs = Beliefs::overClasses(1, static_cast<int>(p.size()));
    std::ranges::copy(p, beliefs.editMasses(0).begin());
    return beliefs;
}

Classes answer(const Beliefs& beliefs, const std::string& rule, const ParameterValues& values = {},
               double threshold = 0) {
    return findRule(rule).prepare({beliefs.classCount(), values, {threshold}})(beliefs, 0);
}

/// Nested, or on sets that overlap anyhow.
Beliefs randomBeliefs(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Beliefs beliefs = seed % 2 == 0 ? Beliefs::nested(1, 5)
                                    : Beliefs::over({{}, {0}, {3}, {1, 2}, {0, 2, 4}, ClassSet::all(5)}, 1, 5);
    if (beliefs.isNested()) std::ranges::copy(shuffled(rowRange(0, 5), seed), beliefs.editOrder(0).begin());
    std::vector<float> logits(6);
    for (float& logit : logits) logit = std::normal_distribution<float>(0, 1.5)(random);
    std::ranges::copy(softmax(logits), beliefs.editMasses(0).begin());
    return beliefs;
}

using Worth = std::function<double(std::span<const int> answer, std::span<const int> focal)>;

/// By the definition: every candidate against every focal set.
Classes bestByDefinition(const Beliefs& beliefs, const Worth& worth) {
    const Classes ranking = beliefs.ranking(0);
    std::vector<double> sums(6);
    for (std::size_t size = 0; size < sums.size(); ++size) {
        for (std::size_t index = 0; index < beliefs.focalCount(); ++index)
            sums[size] +=
                beliefs.masses()(0, index) * worth(std::span(ranking).first(size), beliefs.focalSet(0, index));
    }
    return {ranking.begin(), ranking.begin() + (std::ranges::max_element(sums) - sums.begin())};
}

}  // namespace

TEST_CASE("top-k and cumulative probability take the best classes") {
    const Beliefs beliefs = probabilities({.1, .6, .3});
    CHECK(answer(beliefs, "top-k") == Classes{1, 2});
    CHECK(answer(beliefs, "top-k", {{"k", 9}}) == Classes{1, 2, 0});
    CHECK(answer(beliefs, "cumulative", {{"share", .6}}) == Classes{1});
    CHECK(answer(beliefs, "cumulative", {{"share", .9}}) == Classes{1, 2});
    CHECK(answer(beliefs, "cumulative", {{"share", .91}}) == Classes{1, 2, 0});
}

TEST_CASE("the IoU rule takes the nested set of least risk") {
    const Beliefs beliefs = randomBeliefs(GENERATE(range(0, 60)));
    CHECK(answer(beliefs, "iou") == bestByDefinition(beliefs, [](auto some, auto focal) {
              const auto shared = static_cast<double>(ClassSet(some).intersection(ClassSet(focal)).size());
              return some.empty() && focal.empty()
                         ? 1
                         : shared / (static_cast<double>(some.size() + focal.size()) - shared);
          }));
}

TEST_CASE("the utility rules take the nested set of best expected utility") {
    using Utility = std::function<double(std::span<const int>, int)>;
    const std::array<double, 6> owa{0, 1, .8, .681867, .596482, .530673};
    const std::map<std::string, Utility> utilities{
        {"discounted", discountedAccuracy},
        {"u65",
         [](auto some, int k) {
             const double d = discountedAccuracy(some, k);
             return 1.6 * d - .6 * d * d;
         }},
        {"f-beta", [](auto some, int k) { return contains(some, k) ? 5.0 / (4 + some.size()) : 0; }},
        {"class-selective", [](auto some, int k) { return (contains(some, k) ? 1 : 0) - .1 * (some.size() - 1); }},
        {"owa", [&](auto some, int k) { return contains(some, k) ? owa.at(some.size()) : 0; }}};
    const Beliefs beliefs = randomBeliefs(GENERATE(range(0, 40)));
    const double pessimism = GENERATE(0.0, .5, .9);
    for (const auto& entry : utilities) {
        CAPTURE(entry.first, pessimism);
        CHECK(answer(beliefs, entry.first, {{"pessimism", pessimism}, {"beta", 2}, {"cost", .1}}) ==
              bestByDefinition(beliefs, [&](auto some, auto focal) {
                  if (some.empty()) return focal.empty() ? 1.0 : 0.0;
                  std::vector<double> values;
                  for (const int k : focal) values.push_back(entry.second(some, k));
                  if (focal.empty()) values.push_back(entry.second(some, kOutOfDomain));
                  return pessimism * std::ranges::min(values) + (1 - pessimism) * std::ranges::max(values);
              }));
    }
}

TEST_CASE("the OWA rule values a set at the first weight of greatest entropy") {
    using Case = std::tuple<int, double, double>;
    const auto [size, tolerance, weight] =
        GENERATE(Case{2, .7, .7}, Case{3, .8, .681867}, Case{4, .8, .596482}, Case{4, .5, .25}, Case{10, .6, .156901},
                 Case{10, .7, .233558}, Case{10, .8, .342699}, Case{10, .9, .524999});
    // To a pessimist, the first class is worth its mass, and the whole set is worth the weight.
    for (const double margin : {-1e-5, 1e-5}) {
        Beliefs beliefs = Beliefs::over({{0}, ClassSet::all(size)}, 1, size);
        beliefs.editMasses(0)[0] = static_cast<float>(weight + margin);
        beliefs.editMasses(0)[1] = static_cast<float>(1 - weight - margin);
        CHECK(std::ssize(answer(beliefs, "owa", {{"pessimism", 1}, {"gamma", tolerance}})) == (margin > 0 ? 1 : size));
    }
}

TEST_CASE("the conformal threshold is the ceil((n + 1)(1 - alpha))-th smallest score") {
    std::vector<double> scores;
    for (int i = 19; i >= 1; --i) scores.push_back(i / 100.0);
    CHECK(conformalThreshold(scores, .1).score == .18);
    scores.resize(5);
    CHECK(std::isinf(conformalThreshold(scores, .1).score));
    CHECK(conformalThreshold(scores, .1).samplesNeeded() == 9);
    scores.resize(9);
    CHECK(std::isfinite(conformalThreshold(scores, .1).score));
}

TEST_CASE("LAC and APS keep the classes within the threshold") {
    const Beliefs beliefs = probabilities({.125, .5, .375});
    CHECK(scoreOfLabel(findRule("lac"), beliefs, 0, 2) == .625);
    CHECK(scoreOfLabel(findRule("aps"), beliefs, 0, 2) == .5);
    CHECK(answer(beliefs, "lac", {}, .625) == Classes{1, 2});
    CHECK(answer(beliefs, "lac", {}, .4).empty());
    CHECK(answer(beliefs, "aps", {}, .5) == Classes{1, 2});
    CHECK(answer(beliefs, "aps", {}, .4) == Classes{1});
}

TEST_CASE("an opinion's three notations agree with Table 2.3") {
    const EvidencePrior prior{3, {1. / 3, 1. / 3, 1. / 3}};
    const Opinion none{{0, 0, 0}, prior};
    CHECK(none.uncertainty() == 1);
    CHECK(largestDifference(none.belief(), {0, 0, 0}) == 0);
    CHECK(largestDifference(none.probabilities(), prior.baseRate) < 1e-12);
    const Opinion some = Opinion::fromBelief({.25, .25, .25}, .25, prior);
    CHECK(largestDifference(some.evidence, {3, 3, 3}) < 1e-12);
    CHECK(some.uncertainty() == near(.25));
    CHECK(largestDifference(some.probabilities(), prior.baseRate) < 1e-12);
    CHECK(Opinion::fromBelief({1, 0, 0}, 0, prior).evidence ==
          std::vector<double>{std::numeric_limits<double>::infinity(), 0, 0});
    CHECK(largestDifference(Opinion::fromBelief({.5, .1, .1}, .3, prior).probabilities(), {.6, .2, .2}) < 1e-12);
}

TEST_CASE("opinions fuse by adding or averaging their evidence") {
    const EvidencePrior prior{4, {.25, .25, .25, .25}};
    const Opinion first{{6, 0, 2, 0}, prior};
    const Opinion second{{2, 1, 8, 1}, prior};
    CHECK(fuseCumulatively(first, second).evidence == std::vector<double>{8, 1, 10, 1});
    CHECK(fuseCumulatively(first, second).uncertainty() == near(4. / 24));
    CHECK(fuseByAveraging(first, second).evidence == std::vector<double>{4, .5, 5, .5});

    const DirichletTriangle triangle(first, first);
    CHECK(triangle.classes == std::array{0, 2, -1});
    CHECK(triangle.alpha == std::array{7., 3., 2.});
    // The mode is (α − 1)/(S − 3) = (6, 2, 1)/9, which is a ninth of the way up and 2.5 ninths across.
    const int peak = argmax(triangle.densities(90, 90).values());
    const int line = peak / 90;
    CHECK(std::abs(line - 79.5) <= 1);
    CHECK(std::abs(peak % 90 - 24.5) <= 1);
}

}  // namespace beliefscope::test
