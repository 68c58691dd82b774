#include "core/base/files.h"
#include "core/io/arrays/npz.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

NpyArray fromNumPy(const std::string& name) {
    return NpzReader(fixture("arrays/kinds.npz")).read(name).value();
}

SavedOutputs readArrays(const std::map<std::string, NpyArray>& arrays) {
    const TemporaryFolder folder;
    writeNpz(folder / "mine.npz", arrays);
    return readSavedOutputs(folder / "mine.npz");
}

}  // namespace

TEST_CASE("NumPy's types, byte orders and layouts give the same numbers") {
    for (const char* name : {"f2", "f4", "f8", "big", "fortran"}) {
        CAPTURE(name);
        CHECK(fromNumPy(name).shape() == Rows{2, 3});
        CHECK(fromNumPy(name).numbers<double>() == std::vector<double>{1.5, -2, 3, 4, 5, -6.25});
    }
    for (const char* name : {"i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"})
        CHECK(fromNumPy(name).numbers<double>() == std::vector<double>{0, 7, 100});
    for (const char* name : {"text", "big_text"})
        CHECK(fromNumPy(name).texts() == std::vector<std::string>{"été", "猫", ""});
    CHECK(fromNumPy("ascii").texts() == std::vector<std::string>{"cat", "ox"});
}

TEST_CASE("arrays that are not numbers or text are refused by name") {
    CHECK_THROWS_WITH(fromNumPy("objects"),
                      Contains("kinds.npz") && Contains("\"objects\"") && Contains("object array"));
    CHECK_THROWS_WITH(fromNumPy("complex"), Contains("<c16"));
}

TEST_CASE("a damaged array is refused, never read past its end") {
    const std::string whole = NpyArray::of(matrixOf({{1, 2}, {3, 4}})).serialised();
    for (std::size_t length = 0; length < whole.size(); ++length)
        REQUIRE_THROWS_AS(NpyArray::parse(whole.substr(0, length)), InputError);
    std::string huge = whole;
    huge.replace(huge.find("(2, 2,)"), 26, "(4611686018427387905, 4,)}");  // its size wraps around to the true one
    CHECK_THROWS_WITH(NpyArray::parse(huge), Contains("it has 16"));
}

TEST_CASE("a changed byte in an archive is noticed") {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "a.npz", drawClouds({.features = 0}));
    std::string content = readFile(folder / "a.npz");
    content[content.find("'shape': (400, 4") + 500] ^= 1;
    writeFile(folder / "a.npz", content);
    CHECK_THROWS_WITH(readSavedOutputs(folder / "a.npz"), Contains("a.npz") && Contains("damaged"));
}

TEST_CASE("saved outputs come back as they were written") {
    const TemporaryFolder folder;
    SavedOutputs saved = drawClouds({.samples = 3, .classes = 2});
    saved.labels = {1, kUnlabelled, kOutOfDomain};
    saved.classes = {"été", "猫"};
    saved.paths = {"a.png", "../b c.png", "d"};
    writeSavedOutputs(folder / "a.npz", saved);
    const SavedOutputs read = readSavedOutputs(folder / "a.npz");
    CHECK(read.outputs.logits == saved.outputs.logits);
    CHECK(read.outputs.features == saved.outputs.features);
    CHECK(std::tie(read.labels, read.classes, read.paths) == std::tie(saved.labels, saved.classes, saved.paths));
}

TEST_CASE("probabilities are recognised under either name, and 0 stays finite") {
    const Outputs outputs =
        readArrays({{GENERATE("logits", "probabilities"), NpyArray::of(matrixOf({{1, 0}, {.5, .5}}))}}).outputs;
    CHECK(outputs.fromProbabilities);
    CHECK(largestDifference(outputs.logits.values(), {0, std::log(1e-12), std::log(.5), std::log(.5)}) < 1e-5);
}

TEST_CASE("saved outputs that do not fit together get both numbers") {
    const NpyArray logits = NpyArray::of(matrixOf({{1, 2, 3}, {4, 5, 6}}));
    const auto with = [&](const std::string& name, const NpyArray& array) {
        readArrays({{"logits", logits}, {name, array}});
    };
    CHECK_THROWS_WITH(with("labels", NpyArray::of(std::vector{0, 1, 2})),
                      Contains("mine.npz") && Contains("shape 3") && Contains("2 samples"));
    CHECK_THROWS_WITH(with("labels", NpyArray::of(std::vector{0, 7})), Contains("label 7") && Contains("0 to 2"));
    CHECK_THROWS_WITH(with("features", NpyArray::of(matrixOf({{1}}))), Contains("1 rows") && Contains("2 samples"));
    CHECK_THROWS_WITH(with("classes", NpyArray::of(std::vector<std::string>{"a"})),
                      Contains("shape 1") && Contains("3 classes"));
    CHECK_THROWS_WITH(readArrays({{"scores", logits}}), Contains("neither") && Contains("scores"));
    CHECK_THROWS_WITH(readArrays({{"probabilities", logits}}), Contains("do not sum to 1"));
    CHECK_THROWS_WITH(readArrays({{"logits", NpyArray::of(Matrix<float>(0, 3))}}), Contains("empty"));
    CHECK_THROWS_WITH(readArrays({{"logits", NpyArray::of(matrixOf({{1}}))}}), Contains("1 class"));
}

}  // namespace beliefscope::test
