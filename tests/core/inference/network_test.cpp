// The models are those of tests/fixtures/make_fixtures.py: their features are an image's mean red, green and blue.

#include <random>
#include <set>

#include "core/base/files.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/torch_classifier.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

auto openModel(const std::string& name, std::int64_t side = 8) {
    return openTorchScript(fixture("models/" + name), {.inputShapes = {{3, side, side}, {1, side, side}}});
}

/// Image i has red i/100, green ½ and blue ¼.
Matrix<float> plainImages(std::size_t count) {
    Matrix<float> images(count, 192);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < 192; ++j) images(i, j) = std::array{static_cast<float>(i) / 100, .5F, .25F}[j / 64];
    }
    return images;
}

std::vector<double> expectedLogits(double red) {
    return {8 * red, 4.5, 3, 2 * red + .5};
}

}  // namespace

TEST_CASE("every form of model gives the same logits, features and last layer") {
    const std::string name =
        GENERATE("traced", "scripted", "frozen", "tuple", "features-first", "features-second", "dictionary",
                 "log-softmax", "softmax", "fixed-batch", "half", "with-confidence", "squeezing", "saved-on-gpu",
                 "short-of-memory", "fixed-device", "names-its-device");
    CAPTURE(name);
    const double tolerance = name == "half" ? 5e-3 : 1e-5;
    const auto network = openModel(name + ".pt");
    const Outputs outputs = network->run(plainImages(150));
    REQUIRE(outputs.size() == 150);
    CHECK(network->example.classCount() == 4);
    CHECK(network->isRepeatable);
    CHECK(largestDifference(network->run(plainImages(1)).logits.values(), expectedLogits(0)) < tolerance);
    CHECK_FALSE(outputs.fromProbabilities);
    for (const std::size_t i : {0, 40, 149}) {
        const double red = static_cast<double>(i) / 100;
        CHECK(largestDifference(outputs.logits.row(i), expectedLogits(red)) < tolerance);
        CHECK(largestDifference(outputs.features.row(i), {red, .5, .25}) < tolerance);
    }
    CHECK(network->lastLayer.value().weights == matrixOf({{8, 0, 0}, {0, 8, 0}, {0, 0, 8}, {2, 2, 2}}));
    CHECK(network->lastLayer.value().bias == std::vector<float>{0, .5, 1, -1});
}

TEST_CASE("a model that does not end in a linear layer goes on with logits") {
    const Outputs outputs = openModel("four-dimensions.pt")->run(plainImages(2));
    CHECK(largestDifference(outputs.logits.row(1), expectedLogits(.01)) < 1e-5);
    CHECK_FALSE(outputs.hasFeatures());
}

TEST_CASE("probabilities whose logits cannot be reached are recognised") {
    const Outputs outputs = openModel("own-softmax.pt")->run(plainImages(1));
    CHECK(outputs.fromProbabilities);
    CHECK(outputs.logits(0, 1) - outputs.logits(0, 2) == near(1.5, 1e-5));
}

TEST_CASE("a sigmoid is read as the second of two classes") {
    CHECK(largestDifference(openModel("sigmoid.pt")->run(plainImages(2)).logits.values(), {0, -5, 0, -4.92}) < 1e-5);
}

TEST_CASE("a model's own second output is its features") {
    const auto network = openModel("with-normalised.pt");
    CHECK(largestDifference(network->run(plainImages(1)).features.values(), {0, 2 / std::sqrt(5), 1 / std::sqrt(5)}) <
          1e-5);
    CHECK_FALSE(network->lastLayer);  // it does not turn these into the logits
}

TEST_CASE("a model that was traced while training is noticed") {
    CHECK_FALSE(openModel("training.pt")->isRepeatable);
}

TEST_CASE("a grey model is given one channel") {
    CHECK(openModel("grey.pt")->inputShape == InputShape{1, 8, 8});
}

TEST_CASE("a model that cannot be used is refused with its name and the cause") {
    CHECK_THROWS_WITH(openModel("grey.pt", 9),
                      Contains("grey.pt") && Contains("9×9") && Contains("cannot be multiplied"));
    CHECK_THROWS_WITH(openModel("two-heads.pt"),
                      Contains("two-heads.pt") && Contains("several of its outputs") && !Contains("size"));
    CHECK_THROWS_WITH(openModel("checkpoint.pth"), Contains("checkpoint.pth") && Contains("weights but no network"));
    CHECK_THROWS_WITH(openModel("absent.pt"), Contains("absent.pt") && Contains("no such file"));

    const auto open = [](const std::string& content) {
        loadTorchScript(content, "m.pt", {.inputShapes = {{3, 8, 8}}});
    };
    const std::string whole = readFile(fixture("models/traced.pt"));
    CHECK_THROWS_WITH(open("hello"), Contains("m.pt") && Contains("not a TorchScript model"));
    CHECK_THROWS_WITH(open("version https://git-lfs.github.com/spec/v1"), Contains("git lfs pull"));
    CHECK_THROWS_WITH(open(std::string("\x10\0\0\0\0\0\0\0{\"w\": {}}", 17)),
                      Contains("safetensors") && Contains("beliefscope import"));
    CHECK_THROWS_WITH(open("PK\x03\x04 m/archive_format"), Contains("torch.export") && Contains("beliefscope import"));

    CHECK_THROWS_AS(open(whole.substr(0, whole.size() / 2)), InputError);
    CHECK_THROWS_AS(open(whole.substr(0, whole.size() - 10)), InputError);
}

TEST_CASE("a model with a batch size fixed in its code says what to export again") {
    CHECK_THROWS_WITH(openModel("batch-of-four.pt"), Contains("a batch of 1"));
}

TEST_CASE("the user chooses between two outputs that could be the logits") {
    const auto network = openTorchScript(fixture("models/two-heads.pt"), {.inputShapes = {{3, 8, 8}}, .output = 2});
    CHECK(network->outputChoices.size() == 2);
    CHECK(network->run(plainImages(1)).logits(0, 1) == near(3 * 4.5, 1e-5));
}

TEST_CASE("a device is chosen by name") {
    CHECK(chooseDevice(kCpu) == kCpu);
    CHECK(chooseDevice(Device::parse("auto")) == (whyUnusable(kFirstGpu).empty() ? kFirstGpu : kCpu));
    CHECK_THROWS_AS(chooseDevice(Device::parse("cuda:99")), InputError);
    CHECK_THROWS_AS(chooseDevice(Device::parse("cuda:-1")), UsageError);
    CHECK_THROWS_AS(chooseDevice(Device::parse("tpu")), UsageError);
}

TEST_CASE("the GPU gives the CPU's logits and features", "[.][gpu]") {
    if (!whyNoGpu().empty()) skip(whyNoGpu());
    Matrix<float> images(300, 784);
    std::generate_n(
        images.data(), images.values().size(),
        [random = std::mt19937_64(0), normal = std::normal_distribution<float>()]() mutable { return normal(random); });
    const auto runOn = [&](Device device) {
        return openTorchScript("resources/demos/fashion/model.pt", {{{1, 28, 28}}, device})->run(images);
    };
    const Outputs cpu = runOn(kCpu);
    const Outputs gpu = runOn(kFirstGpu);
    CHECK(largestDifference(gpu.logits.values(), cpu.logits.values()) < 1e-3);
    CHECK(largestDifference(gpu.features.values(), cpu.features.values()) < 1e-3);
    const auto halved = openTorchScript("resources/demos/fashion/model.pt",
                                        {.inputShapes = {{1, 28, 28}}, .device = kFirstGpu, .prefersHalf = true});
    CHECK(halved->isHalved());
    CHECK(largestDifference(halved->run(images).logits.values(), cpu.logits.values()) < .2);
}

TEST_CASE("every form of model stays on the GPU, with its features and last layer", "[.][gpu]") {
    if (!whyNoGpu().empty()) skip(whyNoGpu());
    const std::string name = GENERATE("traced", "scripted", "frozen", "dictionary", "softmax", "fixed-batch",
                                      "squeezing", "saved-on-gpu", "fixed-device", "names-its-device", "two-layers");
    CAPTURE(name);
    const auto network = openTorchScript(fixture("models/" + name + ".pt"),
                                         {.inputShapes = {{3, 8, 8}}, .device = kFirstGpu, .output = 1});
    const Outputs outputs = network->run(plainImages(150));
    CHECK(network->device() == kFirstGpu);
    CHECK(largestDifference(outputs.logits.row(149), expectedLogits(1.49)) < 1e-5);
    CHECK(largestDifference(outputs.features.row(149), {1.49, .5, .25}) < 1e-5);
    CHECK(network->lastLayer.value().bias == std::vector<float>{0, .5, 1, -1});
}

TEST_CASE("the GPU gives the features of each place", "[.][gpu]") {
    if (!whyNoGpu().empty()) skip(whyNoGpu());
    const auto network = openTorchScript(fixture("models/names-its-device.pt"), {{{3, 8, 8}}, kFirstGpu});
    const std::vector<PlaceFeatures> places = network->runPlaces(plainImages(150));
    CHECK(network->device() == kFirstGpu);
    CHECK(largestDifference(places.at(149).last.cells.row(63), {1.49, .5, .25}) < 1e-5);
}

TEST_CASE("the GPU gives gradients and dropout passes", "[.][gpu]") {
    if (!whyNoGpu().empty()) skip(whyNoGpu());
    const auto network = openTorchScript(fixture("models/names-its-device.pt"), {{{3, 8, 8}}, kFirstGpu});
    // Green wins, so its loss falls with more green, and rises with more red or blue.
    const Matrix<float> signs = network->gradientSigns(plainImages(20), std::vector(20, kUnlabelled), 1);
    CHECK(std::array{signs(19, 0), signs(19, 64), signs(19, 128)} == std::array<float, 3>{1, -1, 1});
    // Dropout of a half leaves the green feature at 0 or at 1.
    std::set<float> greens;
    for (std::uint64_t seed = 0; seed < 20; ++seed)
        greens.insert(std::round(network->runWithDropout(plainImages(2), seed)(1, 1) * 2) / 2);
    CHECK(greens == std::set<float>{.5, 8.5});
    CHECK(network->device() == kFirstGpu);
}

}  // namespace beliefscope::test
