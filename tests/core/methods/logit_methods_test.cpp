#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

using Logits = std::vector<float>;
using Masses = std::vector<double>;

std::vector<float> pcmo(const Logits& logits, double normalisation = 0) {
    return fitMethod("pcmo", {}, {{"normalisation", normalisation}})
        ->assess(outputsOf({logits}))
        .beliefs.masses()
        .values();
}

}  // namespace

TEST_CASE("PCMO gives the worked values") {
    CHECK(largestDifference(pcmo({10, 1, 1, 1, 1}), {0, .6250, .2083, .1042, .0625, 0}) < 5e-5);
    CHECK(largestDifference(pcmo({10, 10, 1, 1, 1}), {0, 0, .5556, .2778, .1667, 0}) < 5e-5);
    CHECK(largestDifference(pcmo({10, 9, 8, 6, 6}), {0, .1986, .2125, .3681, .2208, 0}) < 5e-5);
    CHECK(largestDifference(pcmo({1, 2, 3, 1, 2}), {0, .3666, .1222, .3195, .1917, 0}) < 5e-5);
}

TEST_CASE("PCMO gives the other rows of the thesis's Table 6.1, whose digits are cut") {
    const auto [logits, printed] = GENERATE(table<Logits, Masses>({{{10, 10, 10, 10, 1}, {0, 0, 0, 1}},
                                                                   {{10, 10, 10, 1, 1}, {0, 0, .62, .37}},
                                                                   {{10, 9, 8, 7, 6}, {.22, .23, .25, .27}},
                                                                   {{10, 10, 10, 9.5, 9.5}, {0, 0, .62, .37}},
                                                                   {{5, 4, 3, 2, 1}, {.19, .22, .26, .32}},
                                                                   {{5, 5, 4, 4, 4}, {0, .55, .27, .16}}}));
    for (std::size_t j = 0; j < 4; ++j) CHECK(std::floor(100 * pcmo(logits)[j + 1] + 1e-4) / 100 == near(printed[j]));
}

TEST_CASE("PCMO says anything when all clamped logits are equal") {
    const Logits logits = GENERATE(Logits{10, 10, 10, 10, 10}, Logits{.1, .1, .1, .1, .1}, Logits{-1, -2, 0, -4, -5});
    CHECK(pcmo(logits) == Logits{0, 0, 0, 0, 0, 1});
}

TEST_CASE("PCMO with two classes names one, until a constant makes both logits negative") {
    CHECK(pcmo({1.001, 1}) == Logits{0, 1, 0});
    CHECK(pcmo({-0.999, -1}) == Logits{0, 0, 1});
}

TEST_CASE("PCMO's other normalisations are v/v1 and softmax(v)") {
    // log₂(1 + o) is 3, 1, so v is 3, 2.
    CHECK(largestDifference(pcmo({7, 1}, 1), {0, 1.0 / 3, 2.0 / 3}) < 1e-6);
    const double best = 1 / (1 + std::exp(-1));
    CHECK(largestDifference(pcmo({7, 1}, 2), {1 - best, 2 * best - 1, 1 - best}) < 1e-6);
    CHECK(pcmo({-7, -1}, 1) == Logits{0, 0, 1});
}

TEST_CASE("max softmax and energy follow their formulas") {
    const Outputs outputs = outputsOf({{std::log(6.0F), std::log(3.0F), 0}});
    CHECK(fitMethod("msp")->assess(outputs).novelty[0] == near(.4));
    CHECK(fitMethod("energy")->assess(outputs).novelty[0] == near(-std::log(10)));
    CHECK(largestDifference(fitMethod("msp")->assess(outputs).beliefs.masses().values(), {.6, .3, .1}) < 1e-6);
}

TEST_CASE("max softmax still ranks samples whose probability rounds to 1") {
    const auto novelty = fitMethod("msp")->assess(outputsOf({{50, 0}, {60, 0}})).novelty;
    CHECK(novelty[0] > novelty[1]);
}

}  // namespace beliefscope::test
