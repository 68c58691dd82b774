#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("PCBS gives NumPy's possibilities") {
    const SavedOutputs samples = oracleSamples();
    const auto pcbs = fitMethod("pcbs", {samples.outputs.select(rowRange(0, 60)), samples.labels});
    const Assessment result = pcbs->assess(samples.outputs.select(rowRange(60, 90)));
    const std::vector<double> expected = oracle("possibilities");
    for (std::size_t i = 0; i < 30; ++i) {
        const auto row = std::span(expected).subspan(3 * i, 3);
        CHECK(largestDifference(result.beliefs.support(i).plausibility, row) < 1e-6);
        CHECK(result.novelty[i] == near(1 - *std::max_element(row.begin(), row.end())));
    }
}

TEST_CASE("PCBS's bells have their limiting shapes") {
    // For class 0, logit 0 has L = 1 and H = max = 3, a box; logit 1 is always 5, a spike. Class 1 has one sample.
    const auto pcbs = fitMethod("pcbs", {outputsOf({{1, 5}, {1, 5}, {3, 5}, {3, 5}, {0, 0}}), {0, 0, 0, 0, 1}});
    const auto possibility = [&](const std::vector<float>& logits) {
        return pcbs->assess(outputsOf({logits})).beliefs.support(0).plausibility;
    };
    CHECK(possibility({2.9, 5}) == std::vector<double>{1, 0});
    CHECK(possibility({3, 5.01}) == std::vector<double>{.5, 0});
    CHECK(possibility({3.01, 5}) == std::vector<double>{.5, 0});
    CHECK(possibility({0, 0}) == std::vector<double>{0, 0});
    CHECK_THAT(joined(pcbs->warnings), Contains("fewer than two") && Contains("class 1") && !Contains("class 0"));
}

TEST_CASE("a PCBS bell is at half height at its quantiles") {
    const SavedOutputs reference{outputsOf({{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}}), {0, 0, 0, 0, 0}};
    const Assessment result = fitMethod("pcbs", reference, {{"q", .25}})->assess(outputsOf({{1, 3}, {2, 2}, {4, 0}}));
    CHECK(largestDifference(result.novelty, {.5, 0, 1 - 1 / 17.0}) < 1e-9);  // a = 1, b = 2, c = 2
}

}  // namespace beliefscope::test
