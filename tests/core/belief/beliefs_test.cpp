#include "core/base/statistics.h"
#include "core/belief/rules.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

Beliefs nestedOf(const std::vector<float>& masses, const std::vector<int>& order = {0, 1, 2, 3}) {
    Beliefs beliefs = Beliefs::nested(1, static_cast<int>(order.size()));
    std::copy(masses.begin(), masses.end(), beliefs.editMasses(0).begin());
    std::copy(order.begin(), order.end(), beliefs.editOrder(0).begin());
    return beliefs;
}

ClassSet decided(const Beliefs& beliefs, const std::string& rule) {
    return ClassSet(decide(beliefs, findRule(rule).prepare({})).set(0));
}

}  // namespace

TEST_CASE("masses are the steps between sorted possibilities") {
    Beliefs beliefs = nestedOf({}, {2, 0, 3, 1});
    beliefs.setFromPossibilities(0, std::vector{.98, .36, .22, .15});
    CHECK(largestDifference(beliefs.masses().values(), {.02, .62, .14, .07, .15}) < 1e-6);
    CHECK(largestDifference(beliefs.support(0).plausibility, {.36, .15, .98, .22}) < 1e-6);
    CHECK(largestDifference(beliefs.support(0).belief, {0, 0, .62, 0}) < 1e-6);
}

TEST_CASE("BetP keeps the mass on the empty set for unknown") {
    const Support support = nestedOf({.02, .62, .14, .07, .15}).support(0);
    CHECK(support.unknown == near(.02));
    CHECK(largestDifference(support.pignistic, {.7508, .1308, .0608, .0375}) < 5e-5);
}

TEST_CASE("both rules and BetP give Tables 6.4 to 6.7 of the thesis") {
    using Masses = std::vector<float>;
    // The masses, the size of the decided set, BetP of the classes sorted downwards, and whether BetP says unknown.
    const auto [masses, size, pignistic, isUnknown] = GENERATE(table<Masses, std::size_t, Masses, bool>({
        {{.54, .16, .08, .06, .16}, 0, {.26, .10, .06, .04}, true},
        {{.03, .63, .02, .16, .16}, 1, {.73, .10, .09, .05}, false},
        {{.17, .11, .42, .12, .18}, 2, {.41, .30, .09, .03}, false},
        {{.13, .27, .10, .30, .19}, 3, {.47, .20, .15, .05}, false},
        {{.37, .03, .01, .03, .56}, 4, {.18, .16, .15, .14}, true},
        {{.56, .05, .07, .27, .05}, 0, {.19, .14, .10, .01}, true},
        {{.02, .62, .14, .07, .15}, 1, {.75, .13, .06, .04}, false},
        {{.39, .04, .46, .01, .10}, 2, {.29, .26, .03, .03}, true},
        {{.27, .27, .02, .28, .16}, 3, {.42, .14, .13, .04}, false},
        {{.36, .05, .03, .01, .55}, 4, {.20, .16, .14, .14}, true},
    }));
    const Beliefs beliefs = nestedOf(masses);
    CHECK(decided(beliefs, "largest-mass").size() == size);
    CHECK(largestDifference(beliefs.support(0).pignistic, pignistic) < .02);
    CHECK(decided(beliefs, "betp") == (isUnknown ? ClassSet() : ClassSet{0}));
}

TEST_CASE("uncertainty rises with the set's size, and is highest for the empty set") {
    const auto uncertainty = [](const std::vector<float>& masses) {
        return decide(nestedOf(masses), findRule("largest-mass").prepare({})).uncertainty()[0];
    };
    CHECK(uncertainty({.02, .62, .14, .07, .15}) == near(1 + 1 - .62));
    CHECK(uncertainty({.36, .05, .03, .01, .55}) == near(4 + 1 - .55));
    CHECK(uncertainty({.54, .16, .08, .06, .16}) == near(4 + 1 + .54));
}

TEST_CASE("rules take focal sets that are not nested") {
    Beliefs beliefs = Beliefs::over({{}, {0}, {1, 2}, {0, 2}}, 1, 4);
    const std::vector<float> masses{.1, .15, .4, .35};
    std::copy(masses.begin(), masses.end(), beliefs.editMasses(0).begin());
    CHECK(decided(beliefs, "largest-mass") == ClassSet{1, 2});
    CHECK(decided(beliefs, "betp") == ClassSet{2});
    CHECK(largestDifference(beliefs.support(0).pignistic, {.325, .2, .375, 0}) < 1e-6);
    CHECK(decide(beliefs, findRule("betp").prepare({})).uncertainty()[0] == 2);  // {2} itself has no mass
}

TEST_CASE("ties in a ranking keep class order") {
    std::vector<int> order(5);
    rankDownwards(std::vector<float>{1, 3, 1, 3, 2}, order);
    CHECK(order == std::vector{1, 3, 4, 0, 2});
}

TEST_CASE("a set reads as one of four verdicts") {
    CHECK(verdictOf(0, 4) == Verdict::Unknown);
    CHECK(verdictOf(1, 4) == Verdict::Sure);
    CHECK(verdictOf(2, 4) == Verdict::OneOfSeveral);
    CHECK(verdictOf(2, 2) == Verdict::Anything);
}

}  // namespace beliefscope::test
