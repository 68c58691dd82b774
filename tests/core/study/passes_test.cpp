// The fixture model's features are the image's mean red, green and blue, and dropout comes before its last layer.

#include <set>

#include "core/analysis/probe.h"
#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/run/attack.h"
#include "core/run/image_runner.h"
#include "core/run/network_passes.h"
#include "core/run/open_model.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// The sign of the cross-entropy's gradient by each channel: Σ (pₖ − yₖ) wₖ.
std::vector<float> slopesOf(const Study& study, std::size_t row, int label, double temperature) {
    const Matrix<float>& weights = study.model().lastLayer->weights;
    const std::vector<double> p = softmax(study.outputs().logits.row(row), temperature);
    std::vector<float> signs;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        double sum = -weights(label, channel);
        for (std::size_t k = 0; k < p.size(); ++k) sum += p[k] * weights(k, channel);
        signs.push_back(sum > 0 ? 1 : -1);
    }
    return signs;
}

}  // namespace

TEST_CASE("dropout thins the network alike for all samples, by the seed") {
    const std::string model = GENERATE("traced.pt", "scripted.pt", "log-softmax.pt");
    const auto network = openClassifier(fixture("models/" + model), {{{3, 8, 8}}, kCpu});
    REQUIRE(network->hasDropout);
    const Matrix<float> white(3, 192, std::vector<float>(576, 1));
    const LinearLayer& last = network->lastLayer.value();
    std::set<std::vector<float>> expected;  // each feature is dropped, or doubled
    for (const float r : {0, 2}) {
        for (const float g : {0, 2}) {
            for (const float b : {0, 2}) expected.insert(last.map(matrixOf({{r, g, b}})).values());
        }
    }
    std::set<std::vector<float>> seen;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Matrix<float> logits = network->runWithDropout(white, seed);
        CHECK(logits.select(Rows{2}) == network->runWithDropout(white.select(Rows{0}), seed));
        seen.insert(logits.select(Rows{0}).values());
    }
    CHECK(seen == expected);
    CHECK(network->run(white).features(0, 0) == 1);
    CHECK_FALSE(openClassifier("resources/demos/fashion/model.pt", {{{1, 28, 28}}, kCpu})->hasDropout);
}

TEST_CASE("augmented copies are shifted and mirrored") {
    const Matrix<float> image = matrixOf({{1, 2, 3, 4, 5, 6}});
    CHECK(augmented(image, {1, 2, 3}, 0, true) == image);
    CHECK(augmented(image, {1, 2, 3}, 1, false) == matrixOf({{1, 1, 2, 4, 4, 5}}));
    CHECK(augmented(image, {1, 2, 3}, 1, true) == matrixOf({{2, 1, 1, 5, 4, 4}}));
    CHECK(augmented(image, {1, 2, 3}, 4, true) == matrixOf({{4, 5, 6, 4, 5, 6}}));
}

TEST_CASE("ODIN steps against the gradient, in units of pixels") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec.preprocessing.deviation = {.5};
    const Analysis analysis =
        analyseSpec(spec, {.method = "odin", .methodParameters = {{"odin", {{"T", 10}, {"epsilon", .01}}}}});
    const Study& study = *analysis.study;
    for (std::size_t row = 0; row < study.size(); ++row) {
        Matrix<float> features = study.outputs().features.select(Rows{row});
        const std::vector<float> signs = slopesOf(study, row, study.topClass(row), 10);
        for (std::size_t channel = 0; channel < 3; ++channel) features(0, channel) -= .02F * signs[channel];
        const std::vector<double> p = softmax(study.model().lastLayer->map(features).row(0), 10);
        CHECK(analysis.decisions.uncertainty()[row] == near(1 - std::ranges::max(p), 1e-5));
    }
}

TEST_CASE("FGSM moves each pixel up the loss, for one image or the whole data") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    const Study clean = openStudy(spec);
    spec.attack = 20. / 255;
    const Study attacked = openStudy(spec);
    Alterations amounts;
    amounts[Alteration::Attack] = spec.attack;
    for (std::size_t row = 0; row < clean.size(); ++row) {
        const std::vector<float> signs = slopesOf(clean, row, clean.label(row), 1);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            CHECK(attacked.outputs().features(row, channel) ==
                  near(std::clamp(clean.outputs().features(row, channel) + spec.attack * signs[channel], 0., 1.)));
        }
        CHECK(changedView(clean, row, cleanView(attacked, row), {}, amounts).pixels ==
              attacked.image(row).load().pixels);
    }
    CHECK(allOf(openStudy(colourSpec(folder)).outputs().logits) ==
          allOf(clean.outputs().logits));  // the cache is not spoiled
    spec = cloudSpec(folder);
    spec.attack = .1;
    CHECK_THROWS_WITH(openStudy(spec), Contains("needs the model"));
}

TEST_CASE("an ensemble averages its models' softmax") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    CHECK_THROWS_WITH(analyseSpec(spec, {.method = "ensemble"}), Contains("two or more model files"));
    // The same weights, but a card that doubles its inputs.
    spec.preprocessing.deviation.clear();
    fs::copy_file(spec.model, folder / "other.pt");
    writeFile(folder / "other.json", R"({"std": [0.5]})");
    spec.moreModels = {folder / "other.pt"};
    const Analysis analysis = analyseSpec(spec, {.method = "ensemble"});
    const Study& study = *analysis.study;
    Matrix<float> doubled = study.outputs().features.select(Rows{5});
    for (float& value : doubled.row(0)) value *= 2;
    std::vector<double> p = softmax(study.outputs().logits.row(5));
    std::ranges::transform(p, softmax(study.model().lastLayer->map(doubled).row(0)), p.begin(),
                           [](double a, double b) { return (a + b) / 2; });
    CHECK(largestDifference(analysis.beliefs().masses().row(5), p) < 1e-6);
    CHECK(analysis.decisions.uncertainty()[5] == near(entropy(p)));

    spec.moreModels = {fixture("models/twelve.pt")};
    CHECK_THROWS_WITH(openStudy(spec), Contains("it has 12 classes, and the first model has 4"));
}

TEST_CASE("passes are the same from the cache, for an unchanged copy and for an added image") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec.moreModels = {fixture("models/scripted.pt")};
    const Settings settings{.method = GENERATE("dropout", "tta", "odin", "ensemble")};
    const Analysis analysis = analyseSpec(spec, settings);
    const Study& study = *analysis.study;
    CHECK(analyseSpec(spec, settings).decisions.uncertainty() == analysis.decisions.uncertainty());
    const double own = analysis.decisions.uncertainty()[3];
    CHECK(judgeAs(analysis, 3, runOcclusions(analysis, cleanView(study, 3))).decisions.uncertainty()[0] == near(own));
    const auto grown = std::make_shared<const Study>(withAddedImages(study, {study.image(3).file}, true, {}));
    CHECK(analyseAdded(analysis, grown).decisions.uncertainty().back() == near(own));
    CHECK_THROWS_WITH(analyseSpec(cloudSpec(folder), settings), Contains("needs"));
}

}  // namespace beliefscope::test
