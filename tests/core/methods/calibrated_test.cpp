#include "core/base/statistics.h"
#include "core/methods/class_distance.h"
#include "core/methods/temperature_fit.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

double shareWithEmptyMass(const Beliefs& beliefs) {
    double count = 0;
    for (std::size_t i = 0; i < beliefs.size(); ++i) count += beliefs.masses()(i, 0) > 0 ? 1 : 0;
    return count / static_cast<double>(beliefs.size());
}

const ParameterValues kThreeTerms{{"score", 1}};

/// Which of its inputs the novelty score responds to.
std::string termsOf(const Clouds& clouds, const ParameterValues& parameters = {}) {
    const SavedOutputs reference = drawClouds(clouds);
    const auto fitted = fitMethod("calibrated", reference, parameters);
    const Outputs sample = reference.outputs.select(Rows{0});
    const auto moves = [&](const std::function<void(Outputs&)>& change) {
        Outputs changed = sample;
        change(changed);
        const auto before = fitted->assess(sample).novelty;
        return !before.empty() && std::abs(fitted->assess(changed).novelty[0] - before[0]) > 1e-4;
    };
    std::string terms = moves([](Outputs& outputs) { outputs.logits(0, 0) += 50; }) ? "flatness;" : "";
    if (!sample.hasFeatures()) return terms;
    if (moves([](Outputs& outputs) { outputs.features(0, 1) += 50; })) terms += "distance;";
    if (moves([](Outputs& outputs) {
            for (float& value : outputs.features.row(0)) value *= 4;
        }))
        terms += "length;";
    return terms;
}

}  // namespace

TEST_CASE("the temperature is SciPy's, and BetP over the classes is the calibrated softmax") {
    const SavedOutputs samples = oracleSamples();
    const auto fitted = fitMethod("calibrated", {samples.outputs.select(rowRange(0, 60)), samples.labels});
    CHECK(fitted->fittedValues.at(0).value == near(oracle("temperature")[0], 1e-5));

    const Beliefs beliefs = fitted->assess(samples.outputs.select(rowRange(60, 90))).beliefs;
    const std::vector<double> expected = oracle("calibrated");
    for (std::size_t i = 0; i < 30; ++i) {
        Support support = beliefs.support(i);
        for (double& value : support.pignistic) value /= 1 - support.unknown;
        CHECK(largestDifference(support.pignistic, std::span(expected).subspan(3 * i, 3)) < 1e-5);
    }
}

TEST_CASE("the temperature stays within its bounds") {
    CHECK(fitTemperature(matrixOf({{9, 0}, {0, 9}}), {1, 0}, {0, 1}) == near(20, 1e-4));
    CHECK(fitTemperature(matrixOf({{.1, 0}, {0, .1}}), {0, 1}, {0, 1}) == near(.05, 1e-4));
}

TEST_CASE("the Mahalanobis distance is scikit-learn's, with its Ledoit-Wolf covariance") {
    const SavedOutputs samples = oracleSamples();
    const auto distance = NearestClassDistance::fit(samples.outputs.features.select(rowRange(0, 60)), samples.labels);
    CHECK(largestDifference(distance.value()(samples.outputs.features.select(rowRange(60, 90))), oracle("distances")) <
          1e-6);
}

TEST_CASE("on average at most alpha of in-domain samples get mass on the empty set") {
    const double alpha = GENERATE(.05, .2);
    const std::size_t features = GENERATE(0, 4, 24);
    const bool hasThreeTerms = GENERATE(false, true);
    CAPTURE(alpha, features, hasThreeTerms);
    constexpr int kSplits = 300;
    std::vector<double> shares;
    for (std::uint64_t split = 0; split < kSplits; ++split) {
        const auto fitted = fitMethod("calibrated", drawClouds({.samples = 200, .features = features, .seed = split}),
                                      {{"alpha", alpha}, {"score", hasThreeTerms ? 1 : 0}}, split);
        shares.push_back(shareWithEmptyMass(
            fitted->assess(drawClouds({.features = features, .seed = kSplits + split}).outputs).beliefs));
    }
    // With n calibration samples a p-value is uniform on 1/(n + 1), 2/(n + 1), …, and the share is that of those below
    // α.
    const double ranks = hasThreeTerms ? 101 : 201;
    const double exact = std::floor(ranks * alpha) / ranks;
    REQUIRE(exact <= alpha);
    CHECK(mean(shares) == near(exact, noiseOf(shares)));
}

TEST_CASE("a sample stranger than the whole reference set has the least p-value") {
    const auto fitted = fitMethod("calibrated", drawClouds({.samples = 199, .features = 4}));
    const Outputs far{matrixOf({{1, 0, 0, 0}}), matrixOf({{-90, 90, -90, 90}})};
    CHECK(fitted->assess(far).beliefs.masses()(0, 0) == near(1 - (1.0 / 200) / .05));
}

TEST_CASE("the novelty score takes the terms that its input allows") {
    CHECK(termsOf({.features = 16}) == "flatness;distance;length;");
    CHECK(termsOf({.features = 15}) == "distance;length;");
    CHECK(termsOf({.features = 0}) == "flatness;");
    CHECK(termsOf({.samples = 300, .classes = 1000, .features = 1000}) == "flatness;distance;length;");
    CHECK(termsOf({.classes = 2}) == "distance;");
    CHECK(termsOf({.classes = 2, .features = 0}).empty());
}

TEST_CASE("the score of three terms takes the terms that its input allows") {
    CHECK(termsOf({.features = 16}, kThreeTerms) == "flatness;distance;length;");
    CHECK(termsOf({.features = 15}, kThreeTerms) == "distance;length;");
    CHECK(termsOf({.features = 0}, kThreeTerms) == "flatness;");
    CHECK(termsOf({.samples = 39}, kThreeTerms) == "flatness;");
    CHECK(termsOf({.samples = 40}, kThreeTerms) == "flatness;distance;length;");
    CHECK(termsOf({.classes = 2}, kThreeTerms) == "distance;");
    CHECK(termsOf({.classes = 2, .features = 0}, kThreeTerms).empty());
}

TEST_CASE("a term that does not vary is dropped") {
    SavedOutputs reference = drawClouds({});
    reference.outputs.features = Matrix<float>(400, 16, std::vector<float>(6400, .3F));
    const Assessment byFlatness = fitMethod("calibrated", reference)->assess(reference.outputs);
    CHECK(standardDeviation(byFlatness.novelty) == near(1, .15));

    reference.outputs.logits = Matrix<float>(400, 4);
    const auto fitted = fitMethod("calibrated", reference);
    CHECK_THAT(joined(fitted->warnings), Contains("Nothing is called unknown") && Contains("do not vary"));
    CHECK(shareWithEmptyMass(fitted->assess(drawClouds({}).outputs).beliefs) == 0);
}

TEST_CASE("calibrated belief says what its reference set lacks") {
    const auto warningsFor = [](const SavedOutputs& reference) {
        return joined(fitMethod("calibrated", reference)->warnings);
    };
    CHECK(warningsFor(drawClouds({})).empty());
    CHECK_THAT(warningsFor(drawClouds({.samples = 30})), Contains("cannot be judged from 30") && Contains("takes 40"));
    CHECK_THAT(joined(fitMethod("calibrated", drawClouds({.samples = 60}), kThreeTerms)->warnings),
               Contains("takes 80"));
    CHECK_THAT(warningsFor(drawClouds({.classes = 2, .features = 0})), Contains("with two classes"));

    SavedOutputs reference = drawClouds({.separation = 20});
    CHECK_THAT(warningsFor(reference), Contains("temperature stays at 1") && Contains("makes 0"));
    std::replace(reference.labels.begin(), reference.labels.end(), 3, 2);
    CHECK_THAT(warningsFor(reference), Contains("include no class 3"));
    std::fill(reference.labels.begin(), reference.labels.end(), kUnlabelled);
    CHECK_THAT(warningsFor(reference), Contains("no labels") && !Contains("include no"));
    CHECK(fitMethod("calibrated", reference)->fittedValues.at(0).value == 1);
}

}  // namespace beliefscope::test
