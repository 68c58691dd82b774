// Worked by hand. tests/bench/peer_check.py compares the same scores with pytorch-ood's on real outputs.

#include "core/methods/catalogue.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// The reference features' mean is (1, 1), and the last layer's rows are (1, 0), (0, 1) and (−1, 0).
Assessment assessedBy(const std::string& name, const ParameterValues& parameters = {},
                      const EvidencePrior& prior = {}) {
    const LinearLayer last{matrixOf({{1, 0}, {0, 1}, {-1, 0}}), {0, 0, 0}};
    const Outputs reference = last.apply(matrixOf({{3, 0}, {3, 2}, {-1, 0}, {-1, 2}, {5, 1}, {1, 1}, {-3, 1}, {1, 1}}));
    const std::vector labels{0, 0, 2, 2, 0, 0, 2, 2};
    const std::vector<std::string> names(3);
    return findMethod(name)
        .fit({.outputs = reference,
              .labels = labels,
              .rows = rowRange(0, 8),
              .classNames = names,
              .parameters = parameters,
              .lastLayer = last,
              .prior = prior})
        ->assess(last.apply(matrixOf({{5, 4}})));
}

double scoreOf(const std::string& name, const ParameterValues& parameters = {}) {
    return assessedBy(name, parameters).novelty.at(0);
}

}  // namespace

TEST_CASE("entropy and GEN follow their formulas") {
    const Outputs sample = outputsOf({{std::log(2.F), 0, 0}});  // p = ½, ¼, ¼
    CHECK(fitMethod("entropy")->assess(sample).novelty[0] == near(1.5 * std::log(2)));
    CHECK(fitMethod("gen")->assess(sample).novelty[0] == near(std::pow(.25, .1) + 2 * std::pow(3. / 16, .1)));
    // 1 − p of the top class is below a double's rounding here.
    CHECK(fitMethod("gen")->assess(outputsOf({{50, 0}})).novelty[0] == near(2 * std::exp(-5)));
}

TEST_CASE("temperature scaling shows SciPy's calibrated softmax") {
    const SavedOutputs samples = oracleSamples();
    const Assessment result = fitMethod("temperature", {samples.outputs.select(rowRange(0, 60)), samples.labels})
                                  ->assess(samples.outputs.select(rowRange(60, 90)));
    const std::vector<double> expected = oracle("calibrated");
    CHECK(largestDifference(result.beliefs.masses().values(), expected) < 1e-5);
    CHECK(result.novelty[0] == near(1 - std::ranges::max(std::span(expected).first(3)), 1e-5));
}

TEST_CASE("the scores on features follow their formulas") {
    // f − μ = (4, 3), and the logits are 5, 4 and −5.
    CHECK(scoreOf("nci") == near(-4. / 5));
    CHECK(scoreOf("fdbd") == near(-(1 / std::sqrt(2) + 10. / 2) / 2 / 5));
    CHECK(scoreOf("knn", {{"k", 1}}) == near(std::sqrt(8)));
    CHECK(scoreOf("knn", {{"k", 2}}) == near(3));
    CHECK(scoreOf("knn", {{"k", 99}}) == near(std::sqrt(73)));
    // The nearer class mean is (3, 1), and the variances about the means are 2 and ½.
    CHECK(scoreOf("mahalanobis", {{"covariance", 1}}) == near(std::sqrt(4 / 2. + 9 / .5)));
}

TEST_CASE("EDL and SLUE read the positive logits as evidence") {
    const Assessment edl = assessedBy("edl");
    CHECK(largestDifference(edl.beliefs.masses().values(), {5. / 12, 4. / 12, 0, 3. / 12}) < 1e-7);
    CHECK(edl.novelty[0] == near(.25));
    CHECK(largestDifference(edl.beliefs.opinion(0).value().evidence, {5, 4, 0}) < 1e-5);

    CHECK(scoreOf("slue") == near(12. / 21));
    const Decisions anything = decide(assessedBy("slue").beliefs, findRule("largest-mass").prepare({}));
    CHECK(anything.uncertainty()[0] == near(3 + 12. / 21));  // it grows with u
    const EvidencePrior learned{11, {0, .5, .5}};
    const Beliefs slue = assessedBy("slue", {}, learned).beliefs;
    CHECK(largestDifference(slue.support(0).pignistic, {5. / 20, 9.5 / 20, 5.5 / 20}) < 1e-7);
    CHECK(slue.ranking(0).front() == 1);
    CHECK(assessedBy("slue", {{"C", 1}}, learned).novelty[0] == near(.1));
}

TEST_CASE("passes give the entropy of their mean, and their disagreement") {
    PassTally tally;
    tally.add(matrixOf({{99, 0}, {0, 0}}));
    tally.add(matrixOf({{0, 99}, {0, 0}}));
    Outputs outputs = outputsOf({{99, 0}, {0, 0}});
    outputs.passes = tally.summary();
    for (const char* name : {"dropout", "ensemble", "tta"}) {
        CHECK(largestDifference(fitMethod(name)->assess(outputs).novelty, {std::log(2), std::log(2)}) < 1e-6);
        const Assessment result = fitMethod(name, {}, {{"score", 1}})->assess(outputs);
        CHECK(largestDifference(result.novelty, {std::log(2), 0}) < 1e-6);
        CHECK(result.beliefs.masses()(0, 0) == .5);
    }
}

TEST_CASE("PCBS's other shapes pass through their quantiles and feet") {
    // Both logits of class 0 are 0, 1, …, 8, so at q = ¼ the quantiles are 2 and 6.
    SavedOutputs reference;
    for (const float logit : {0, 1, 2, 3, 4, 5, 6, 7, 8}) reference.outputs.append(outputsOf({{logit, logit}}), 0);
    reference.labels.resize(9);
    const auto heights = [&](double shape) {
        const auto fitted = fitMethod("pcbs", reference, {{"q", .25}, {"shape", shape}});
        std::vector<float> values;
        for (const float logit : {-1, 1, 2, 4, 7, 8})
            values.push_back(fitted->memberships(std::array{logit, logit})(0, 0));
        return values;
    };
    CHECK(largestDifference(heights(1), {std::exp2(-6.25), std::exp2(-2.25), .5, 1, std::exp2(-2.25), 1. / 16}) < 1e-6);
    CHECK(largestDifference(heights(2), {0, .5, 1, 1, .5, 0}) < 1e-6);
    CHECK(largestDifference(heights(3), {0, .25, .5, 1, .25, 0}) < 1e-6);
}

TEST_CASE("MaxLogit-pNorm and ViM follow their formulas") {
    // The centred logits are 11/3, 8/3 and −19/3.
    CHECK(scoreOf("pnorm", {{"p", 1}}) == near(-11. / 38));
    CHECK(scoreOf("pnorm", {{"p", 2}}) == near(-11 / std::sqrt(121 + 64 + 361)));

    // The reference features lie along the first axis, at a distance of 1 from it, and their top logits average 4.
    const LinearLayer last{matrixOf({{1, 0}, {-1, 0}}), {0, 0}};
    const std::vector labels{0, 0, 1, 1};
    const auto vim = findMethod("vim").fit({.outputs = last.apply(matrixOf({{4, 1}, {4, -1}, {-4, 1}, {-4, -1}})),
                                            .labels = labels,
                                            .rows = rowRange(0, 4),
                                            .classNames = {"a", "b"},
                                            .parameters = {},
                                            .lastLayer = last});
    CHECK(vim->assess(last.apply(matrixOf({{2, 3}}))).novelty.at(0) == near(4 * 3 - std::log(2 * std::cosh(2))));
}

}  // namespace beliefscope::test
