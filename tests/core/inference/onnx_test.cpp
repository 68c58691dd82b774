// The models are those of tests/fixtures/make_onnx_fixtures.py, and the expected values are ONNX Runtime's.
#include "core/base/files.h"
#include "core/io/arrays/npz.h"
#include "core/io/models/model_card.h"
#include "core/open/trust.h"
#include "core/run/open_model.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

fs::path onnxFixture(const std::string& name) {
    return fixture("onnx/" + name + ".onnx");
}

Matrix<float> fromRuntime(const std::string& name) {
    const NpyArray array = NpzReader(fixture("onnx/expected.npz")).read(name).value();
    const std::vector<float> values = array.numbers<float>();
    return {array.shape()[0], values.size() / array.shape()[0], values};
}

auto openOnnxFixture(const std::string& name, int output = 0) {
    return openClassifier(onnxFixture(name), {.inputShapes = {{3, 8, 8}, {1, 8, 8}}, .device = kCpu, .output = output});
}

}  // namespace

TEST_CASE("every form of ONNX model gives ONNX Runtime's logits and features, and its last layer") {
    const std::string name =
        GENERATE("plain", "matmul", "log-softmax", "batch-of-one", "batch-of-four", "any-size", "with-features",
                 "two-heads", "unnamed-heads", "pointwise", "external", "channels-last", "ultralytics", "bytes");
    CAPTURE(name);
    const auto network = openOnnxFixture(name, 2);
    const Outputs outputs = network->run(fromRuntime("images"));
    CHECK(network->engine == "OpenVINO");
    CHECK(largestDifference(outputs.logits.values(), fromRuntime("plain").values()) < 1e-5);
    CHECK(largestDifference(outputs.features.values(), fromRuntime("features").values()) < 1e-5);
    CHECK_FALSE(outputs.fromProbabilities);
    CHECK(network->lastLayer.value().weights == fromRuntime("weights"));
    CHECK(largestDifference(network->lastLayer.value().bias, fromRuntime("bias").values()) < 1e-5);
    CHECK(exportedImageSize(onnxFixture(name)) == (name == "any-size" ? std::nullopt : std::optional(Size{8, 8})));
}

TEST_CASE("quantised and half-precision ONNX models give ONNX Runtime's logits") {
    const std::string name =
        GENERATE("half", "quantised", "quantised-operators", "quantised-softmax", "quantised-dynamic");
    CAPTURE(name);
    const Outputs outputs = openOnnxFixture(name)->run(fromRuntime("images"));
    // ONNX Runtime rounds its logits to float16, which are 1/512 apart between 2 and 4.
    CHECK(largestDifference(outputs.logits.values(), fromRuntime(name).values()) < (name == "half" ? 1. / 512 : 1e-3));
    // They are on the scale of the original's features, and not whole numbers.
    CHECK(largestDifference(outputs.features.values(), fromRuntime("features").values()) <
          .05 * std::ranges::max(fromRuntime("features").values()));
}

TEST_CASE("ONNX Runtime's own quantised operators round and saturate as they do there") {
    const Outputs outputs = openOnnxFixture("quantised-variety")->run(fromRuntime("images"));
    CHECK(largestDifference(outputs.logits.values(), fromRuntime("quantised-variety").values()) < 1e-3);
    CHECK(outputs.features.columns() == 6);
    CHECK_THROWS_WITH(openOnnxFixture("quantised-pooling"), Contains("QLinearAveragePool") && Contains("QDQ"));
}

TEST_CASE("an ONNX model of rows takes any number of them") {
    const auto network = openClassifier(onnxFixture("rows"), {{{6}}});
    Matrix<float> rows;
    const Matrix<float> features = fromRuntime("features");
    for (std::size_t row = 0; row < 2000; ++row) rows.appendRow(features.row(row % 7));
    const Outputs outputs = network->run(rows);
    REQUIRE(outputs.size() == 2000);
    CHECK(largestDifference(outputs.logits.row(1999), fromRuntime("plain").row(1999 % 7)) < 1e-5);
    CHECK(network->run({}).size() == 0);
}

TEST_CASE("an ONNX model that cannot be used is refused with its name and the cause") {
    CHECK_THROWS_WITH(openOnnxFixture("two-inputs"), Contains("two-inputs.onnx") && Contains("images and mask"));
    CHECK_THROWS_WITH(openOnnxFixture("unknown-operator"), Contains("does not know the operator Sharpen"));
    CHECK_THROWS_WITH(openOnnxFixture("segmenter"), Contains("one row of class scores"));
    CHECK_THROWS_AS(openOnnxFixture("unnamed-heads"), Question);
    CHECK_THROWS_WITH(openClassifier(onnxFixture("plain"), {{{3, 9, 9}}}),
                      Contains("9×9") && Contains("any × 3 × 8 × 8"));

    const TemporaryFolder folder;
    const std::string whole = readFile(onnxFixture("plain"));
    for (std::size_t size = 5; size < whole.size() - 100; size += 37) {
        writeFile(folder / "cut.onnx", whole.substr(0, size));
        CHECK_THROWS_AS(openClassifier(folder / "cut.onnx", {{{3, 8, 8}}}), InputError);
    }
    CHECK_THROWS_WITH(readModelCard(folder / "cut.onnx"), Contains("damaged, or cut short"));
}

TEST_CASE("the weights beside an ONNX model are part of its fingerprint, and must be in its folder") {
    const TemporaryFolder folder;
    const fs::path model = folder / "a/external.onnx";
    std::string content = readFile(onnxFixture("external"));
    writeFile(model, content);
    CHECK_THROWS_WITH(fingerprintOf(model), Contains("external.onnx.data, which is not beside it"));
    std::string weights = readFile(fixture("onnx/external.onnx.data"));
    writeFile(folder / "a/external.onnx.data", weights);
    CHECK(fingerprintOf(model) == fingerprintOf(onnxFixture("external")));
    ++weights[0];
    writeFile(folder / "a/external.onnx.data", weights);
    CHECK(fingerprintOf(model) != fingerprintOf(onnxFixture("external")));

    writeFile(model, content.replace(content.find("external.onnx.data"), 3, "../"));
    CHECK_THROWS_WITH(fingerprintOf(model), Contains("outside its own folder"));
}

TEST_CASE("an ONNX model's metadata names its classes") {
    using Names = std::vector<std::string>;
    CHECK(readModelCard(onnxFixture("plain")).classes.names == Names{"red", "green", "blue", "grey"});
    const ModelCard card = readModelCard(onnxFixture("ultralytics"));
    CHECK(card.classes.names == Names{"rouge écarlate", "miller's green", "a \"blue\", 3: it's", "back\\slash"});
    CHECK(card.preprocessing == Preprocessing{.size = Size{8, 8}, .mean = {0}, .deviation = {1}});
    for (const char* text :
         {"cat, dog", "cat\ndog\n", "['cat', 'dog']", "{1: 'dog', 0: 'cat'}", R"({"cat": 0, "dog": 1})"})
        CHECK(classNamesInMetadata("m.onnx", text).names == Names{"cat", "dog"});
    CHECK_THROWS_AS(classNamesInMetadata("m.onnx", "{0: 'cat"), InputError);
}

}  // namespace beliefscope::test
