#include "core/metrics/calibration.h"
#include "core/metrics/two_sample.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

using Set = std::vector<int>;

struct Answers {
    void add(const Set& set, double uncertainty, int label) {
        decisions.append(set, uncertainty);
        labels.push_back(label);
    }
    Rows rows() const { return rowRange(0, labels.size()); }
    RejectCurve curve() const { return {decisions, labels, decisions.uncertainty(), rows()}; }

    Decisions decisions;
    std::vector<int> labels;
};

/// Confidences .9 right, .9 wrong, .6 right and .6 right.
Answers tiedAnswers(const Rows& order) {
    Answers answers;
    for (const std::size_t i : order) answers.add({0}, i < 2 ? .1 : .4, i == 1 ? 1 : 0);
    return answers;
}

}  // namespace

TEST_CASE("set scores are those of the thesis's Tables 5.3 and 5.4") {
    const Set set = GENERATE(Set{0}, Set{1}, Set{2}, Set{0, 1}, Set{1, 2}, Set{0, 2}, Set{0, 1, 2});
    const int label = GENERATE(0, 1, 2);
    const double hit = std::count(set.begin(), set.end(), label) > 0 ? 1 : 0;
    const std::size_t row = set.size() - 1;
    CHECK(discountedAccuracy(set, label) == near(hit * std::array{1., 1. / 2, 1. / 3}[row]));
    SetScoreTally tally;
    tally.add(set, label);
    CHECK(tally.scores().u65.value() == near(hit * std::array{1., .65, .4667}[row], 5e-5));  // printed cut, as .46
}

TEST_CASE("the empty set scores 0 and has size 0, and a sample with no label counts for size only") {
    SetScoreTally tally;
    tally.add(Set{0, 1, 2}, kUnlabelled);
    CHECK_FALSE(tally.scores().ada);
    tally.add(Set{}, 0);
    tally.add(Set{0, 1}, 0);
    CHECK(tally.scores().ada.value() == near(.25));
    CHECK(tally.scores().u65.value() == near(.325));
    CHECK(tally.scores().coverage.value() == near(.5));
    CHECK(tally.scores().meanSize.value() == near(5. / 3));
    CHECK(tally.scores().emptyRate.value() == near(1. / 3));
}

TEST_CASE("tied samples leave the reject curve together, in any row order") {
    const RejectCurve curve = tiedAnswers(shuffled(rowRange(0, 4), GENERATE(range(0, 12)))).curve();
    REQUIRE(curve.points().size() == 2);
    CHECK(curve.points()[0].share == 0);
    CHECK(1 - curve.points()[0].kept.coverage.value() == near(.25));
    CHECK(curve.points()[1].share == .5);
    CHECK(1 - curve.points()[1].kept.coverage.value() == near(.5));
    CHECK(curve.area(&SetScores::ada).value() == near(.5 * .75 + .5 * .5));
}

TEST_CASE("a threshold never rejects more than was asked") {
    const RejectCurve curve = tiedAnswers({0, 1, 2, 3}).curve();
    CHECK(curve.at(.49).rejected == 0);
    CHECK_FALSE(curve.at(.49).rejects(1e300));
    CHECK(curve.at(.5).rejects(.4));
    CHECK_FALSE(curve.at(.99).rejects(.1));
    CHECK(curve.at(1).rejects(.1));
}

TEST_CASE("the oracle rejects the wrong answers first") {
    const Answers answers = tiedAnswers({0, 1, 2, 3});
    const RejectCurve best = RejectCurve::oracle(answers.decisions, answers.labels, answers.rows());
    CHECK(best.at(.25).kept.ada == 1);
    CHECK(best.area(&SetScores::ada).value() == near((.75 + 1 + 1 + 1) / 4));
}

TEST_CASE("extended accuracy pays for keeping the right and rejecting the wrong and the out-of-domain") {
    Answers answers;
    for (const int label : {0, 0, 1, kOutOfDomain, kUnlabelled}) answers.add({0}, .1, label);  // kept: 2 of 4 are good
    for (const int label : {0, 1, kOutOfDomain, kOutOfDomain}) answers.add({0}, .9, label);    // rejected: 3 of 4
    CHECK(extendedAccuracy(answers.decisions, answers.labels, answers.rows(), {.threshold = .5}).value() ==
          near(5. / 8));
}

TEST_CASE("FPR95 is the share of out-of-domain samples kept with 95% of the in-domain ones") {
    std::vector<double> inDomain(20);
    std::iota(inDomain.begin(), inDomain.end(), -20);  // novelty is minus the confidence
    std::vector<double> outOfDomain(10, -.5);
    outOfDomain.resize(20, -4.5);
    CHECK(measureDetection(inDomain, outOfDomain).value().fpr95 == near(.5));
}

TEST_CASE("AUPR is average precision, and AUROC counts ties as half") {
    const Detection detection = measureDetection({-.9, -.8, -.3}, {-.5}).value();
    CHECK(detection.auprIn == near(.917, 5e-4));
    CHECK(detection.auprOut == near(.5));
    CHECK(measureDetection({1, 1}, {1}).value().auroc == .5);
    CHECK_FALSE(measureDetection({}, {1}));
}

TEST_CASE("detection with many ties agrees with scikit-learn") {
    const Detection detection = measureDetection(oracle("in_scores"), oracle("out_scores")).value();
    CHECK(largestDifference(std::vector{detection.auroc, detection.auprIn, detection.auprOut}, oracle("detection")) <
          1e-12);
}

TEST_CASE("ECE weights bins by their samples, and closes the last") {
    CHECK(expectedCalibrationError({{.95, true}, {1, false}}, 10).value() == near(.475));
    CHECK(expectedCalibrationError({{.9, true}, {.9, true}, {.9, true}, {.3, false}}).value() ==
          near(.75 * .1 + .25 * .3));
    CHECK_FALSE(expectedCalibrationError({}));
}

TEST_CASE("entropy is a share of log K, and has a CDF") {
    const std::vector entropies{normalisedEntropy(std::vector{1., 0., 0., 0.}),
                                normalisedEntropy(std::vector{.5, .5, 0., 0.}),
                                normalisedEntropy(std::vector{.25, .25, .25, .25})};
    CHECK(largestDifference(entropies, {0, .5, 1}) < 1e-12);
    CHECK(shareUpTo(entropies, .6) == near(2. / 3));
}

TEST_CASE("the tests of two samples are SciPy's") {
    CHECK(pOfMoreEvents({12, 40}, {5, 60}) == near(.00560134, 1e-8));
    const RankTest ranks = rankTest({1, 2, 3, 5, 7, 8}, {4, 6, 9, 10, 11});
    CHECK(ranks.chanceAbove == near(25. / 30));
    CHECK(ranks.p == near(.067889));

    std::vector<int> first(100);
    std::vector<int> second(100);
    std::fill_n(first.begin(), 10, 1);
    std::fill_n(second.begin(), 30, 1);
    const MixTest mix = mixTest(first, second, 2);
    CHECK(mix.classIndex == 1);
    CHECK(mix.p == near(4 * .000325205, 1e-8));  // two classes, and two directions
}

}  // namespace beliefscope::test
