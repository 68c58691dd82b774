#include "core/methods/catalogue.h"

#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// Huge, tiny, tied, nearly tied and negative values, mixed within rows.
SavedOutputs awkwardOutputs(int classes, std::size_t features, std::uint64_t seed) {
    SavedOutputs saved = drawClouds({.samples = 120, .classes = classes, .features = features, .seed = seed});
    std::mt19937_64 random(seed);
    const std::array<float, 7> scales{1, 1, 0, 1e-7, 1e-38, 1e4, 1e30};
    for (std::size_t i = 0; i < saved.outputs.size(); ++i) {
        const float scale = scales[random() % scales.size()];
        const float offset = std::array<float, 4>{0, 0.1, -50, 7}[random() % 4];
        for (float& logit : saved.outputs.logits.row(i))
            logit = offset + scale * (i % 2 == 0 ? logit : std::round(logit / 3));
        for (float& feature : saved.outputs.features.row(i)) feature *= scale;
    }
    return saved;
}

bool isMassFunction(std::span<const float> masses) {
    const double sum = std::accumulate(masses.begin(), masses.end(), 0.0);
    return std::abs(sum - 1) < 1e-5 && std::all_of(masses.begin(), masses.end(), [](float mass) { return mass >= 0; });
}

}  // namespace

TEST_CASE("for any logits, every method's masses are non-negative and sum to 1") {
    const int classes = GENERATE(2, 3, 10, 50);
    const std::uint64_t seed = GENERATE(range(0, 12));
    const std::size_t features = std::array{0, 2, 20}[seed % 3];
    const SavedOutputs reference =
        seed < 6 ? awkwardOutputs(classes, features, seed) : drawClouds({120, classes, features});
    const Outputs samples = awkwardOutputs(classes, features, seed + 100).outputs;
    for (const Method& method : methodCatalogue()) {
        if (method.needs.prototypes || (method.needs.features && features == 0)) continue;
        CAPTURE(method.name, classes, seed);
        const Assessment result = assessAll(
            *fitMethod(method.name, reference, {{"normalisation", seed / 3 % 3}, {"shape", seed % 4}}), samples);
        std::size_t valid = 0;
        for (std::size_t i = 0; i < samples.size(); ++i)
            valid += isMassFunction(result.beliefs.masses().row(i)) ? 1 : 0;
        CHECK(valid == samples.size());
        CHECK(std::all_of(result.novelty.begin(), result.novelty.end(),
                          [](double score) { return std::isfinite(score); }));
    }
}

TEST_CASE("sharing samples among threads does not change their beliefs") {
    const Outputs samples = drawClouds({.samples = 1500, .seed = 5}).outputs;
    for (const Method& method : methodCatalogue()) {
        if (method.needs.prototypes) continue;
        const auto fitted = fitMethod(method.name, drawClouds({}));
        const Assessment shared = assessAll(*fitted, samples);
        const Assessment whole = fitted->assess(samples);
        CHECK(shared.beliefs.masses() == whole.beliefs.masses());
        CHECK(shared.beliefs.order() == whole.beliefs.order());
        CHECK(largestDifference(shared.novelty, whole.novelty) < 1e-9);
    }
}

TEST_CASE("a stop request ends an assessment") {
    const std::stop_source stop;
    stop.request_stop();
    CHECK_THROWS_AS(assessAll(*fitMethod("pcmo"), drawClouds({}).outputs, {stop.get_token()}), Cancelled);
}

}  // namespace beliefscope::test
