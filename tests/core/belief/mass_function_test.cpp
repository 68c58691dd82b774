// The tables are those of Xie's thesis (2022).

#include <random>

#include "core/belief/combination.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

enum { Red, Blue, Green };
const ClassSet kAll{Red, Blue, Green};

MassFunction table21() {
    return {3,
            {{{Red}, .35},
             {{Blue}, .25},
             {{Red, Blue}, .06},
             {{Green}, .15},
             {{Red, Green}, .05},
             {{Blue, Green}, .04},
             {kAll, .1}}};
}

ClassSet setOfBits(unsigned bits) {
    std::vector<int> classes;
    for (int k = 0; k < 4; ++k) {
        if ((bits >> k & 1U) != 0) classes.push_back(k);
    }
    return ClassSet(classes);
}

}  // namespace

TEST_CASE("bel and pl are those of Table 2.1") {
    const auto [set, belief, plausibility] = GENERATE(table<ClassSet, double, double>({{{}, 0, 0},
                                                                                       {{Red}, .35, .56},
                                                                                       {{Blue}, .25, .45},
                                                                                       {{Red, Blue}, .66, .85},
                                                                                       {{Green}, .15, .34},
                                                                                       {{Red, Green}, .55, .75},
                                                                                       {{Blue, Green}, .44, .65},
                                                                                       {kAll, 1, 1}}));
    CHECK(table21().belief(set) == near(belief));
    CHECK(table21().plausibility(set) == near(plausibility));
}

TEST_CASE("BetP shares each mass equally") {
    const double third = .1 / 3;
    CHECK(largestDifference(table21().support().pignistic,
                            {.35 + .03 + .025 + third, .25 + .03 + .02 + third, .15 + .025 + .02 + third}) < 1e-12);
}

TEST_CASE("what is not a mass function is refused") {
    CHECK_THROWS_WITH(MassFunction(3, {{{Red}, .5}, {{Blue}, .4}}), Contains("sum to 0.9"));
    CHECK_THROWS_WITH(MassFunction(3, {{{Red}, 1.5}, {{Blue}, -.5}}), Contains("-0.5"));
    CHECK_THROWS_WITH(MassFunction(2, {{{Red}, .5}, {{Green}, .5}}), Contains("outside 0 to 1"));
}

TEST_CASE("Dempster's rule gives Table 2.2") {
    const Combination fused = combineByDempster(
        {{3, {{{Red}, .98}, {{Blue}, .01}, {kAll, .01}}}, {3, {{{Green}, .98}, {{Blue}, .01}, {kAll, .01}}}});
    const MassFunction& m = fused.result.value();
    CHECK(fused.conflict == near(.98));
    CHECK(largestDifference(std::vector{m.mass({Red}), m.mass({Blue}), m.mass({Green}), m.mass(kAll)},
                            {.49, .015, .49, .005}) < 1e-9);
    CHECK(largestDifference(m.support().plausibility, {.495, .02, .495}) < 1e-9);
}

TEST_CASE("in Zadeh's example the one class that neither expert rules out gets all the mass") {
    const Combination fused = combineByDempster({{3, {{{0}, .99}, {{1}, .01}}}, {3, {{{2}, .99}, {{1}, .01}}}});
    CHECK(fused.result.value().mass({1}) == near(1));
    CHECK(fused.conflict == near(.9999));
}

TEST_CASE("total conflict is reported") {
    const Combination fused = combineByDempster({{3, {{ClassSet{Red}, 1}}}, {3, {{ClassSet{Blue}, 1}}}});
    CHECK_FALSE(fused.result);
    CHECK(fused.conflict == 1);
}

TEST_CASE("400 opposed sources combine without underflow") {
    std::vector<MassFunction> sources(200, {3, {{{Red}, .99}, {kAll, .01}}});
    sources.resize(400, {3, {{{Blue}, .99}, {kAll, .01}}});
    const MassFunction m = combineByDempster(sources).result.value();
    CHECK(m.mass({Red}) == near(.5, 1e-9));
    CHECK(m.mass({Blue}) == near(.5, 1e-9));
}

TEST_CASE("Dempster's rule agrees with a sum over all pairs of subsets") {
    std::mt19937_64 random(GENERATE(range(0, 20)));
    std::vector<MassFunction> sources;
    for (int source = 0; source < 2; ++source) {
        std::map<ClassSet, double> masses{{setOfBits(15), .125}};
        for (int i = 0; i < 7; ++i) masses[setOfBits(random() % 16)] += .125;
        sources.emplace_back(4, masses);
    }
    std::vector<double> products(16);
    for (unsigned a = 0; a < 16; ++a) {
        for (unsigned b = 0; b < 16; ++b)
            products[a & b] += sources[0].mass(setOfBits(a)) * sources[1].mass(setOfBits(b));
    }
    const Combination fused = combineByDempster(sources);
    CHECK(fused.conflict == near(products[0]));
    for (unsigned bits = 1; bits < 16; ++bits)
        CHECK(fused.result->mass(setOfBits(bits)) == near(products[bits] / (1 - products[0])));
}

}  // namespace beliefscope::test
