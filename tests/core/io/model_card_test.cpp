#include "core/io/models/model_card.h"

#include "core/base/files.h"
#include "core/run/network_view.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Preprocessing stepsOfProcessor(const std::string& content) {
    const TemporaryFolder folder;
    writeFile(folder / "preprocessor_config.json", content);
    return readModelCard(folder / "model.pt").preprocessing;
}

}  // namespace

TEST_CASE("each item comes from the flags, else MODEL.json beside, else inside, else Hugging Face's files") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec = {.model = folder / "net.pt", .data = spec.data};
    const auto opened = [&] {
        const Study study = openStudy(spec);
        return study.classes().back() + "; " + study.model().preprocessing;
    };
    fs::copy_file(fixture("models/traced.pt"), spec.model);
    writeFile(folder / "config.json", R"({"id2label": {"3": "hub", "0": "red", "1": "green", "2": "blue"}})");
    writeFile(folder / "preprocessor_config.json",
              R"({"size": 8, "resample": 3, "image_mean": [0.1], "image_std": [0.2]})");
    CHECK(opened() == "hub; 8×8, squashed, bicubic, mean 0.1, std 0.2 (from preprocessor_config.json)");

    fs::copy_file(fixture("models/with-card.pt"), spec.model, fs::copy_options::overwrite_existing);
    CHECK(opened() == "inside; 8×8 from 10, centre crop, bicubic, mean 0.3, std 0.2 (from net.pt)");

    writeFile(folder / "net.json", R"({"classes": ["red", "green", "blue", "beside"], "mean": 0.4})");
    CHECK(opened() == "beside; 8×8 from 10, centre crop, bicubic, mean 0.4, std 0.2 (from net.json)");

    spec.classes = folder / "classes.txt";
    spec.preprocessing = {.size = Size{16, 16}, .interpolation = Interpolation::Bilinear, .mean = {.5}};
    CHECK(opened() == "grey; 16×16 from 20, centre crop, mean 0.5, std 0.2 (from net.json)");
}

TEST_CASE("Hugging Face's processors are read as they work") {
    CHECK(stepsOfProcessor(R"({"size": 224, "crop_pct": 0.875})").description() == "224×224 from 256, centre crop");
    CHECK(stepsOfProcessor(R"({"size": {"shortest_edge": 384}, "crop_pct": 0.875})").description() ==
          "384×384, squashed");
    CHECK(stepsOfProcessor(R"({"size": {"shortest_edge": 256}, "crop_size": {"height": 224, "width": 224}})")
              .description() == "224×224 from 256, centre crop");
    CHECK(stepsOfProcessor(R"({"size": {"height": 256, "width": 256}, "crop_size": 224})").description() ==
          "224×224 from 256, squashed");
    CHECK(stepsOfProcessor(R"({"do_normalize": false, "image_mean": [0.5], "image_std": [0.5]})").deviation ==
          std::vector<float>{1});
}

TEST_CASE("a crop starts half to even, or rounded down as Hugging Face's does") {
    const Image ramp{{1, 4}, 3, {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3}};
    CHECK(networkView(ramp, {.size = Size{1, 1}}, 3).at(0, 0, 0) == 2);
    CHECK(networkView(ramp, {.size = Size{1, 1}, .cropOffset = CropOffset::Down}, 3).at(0, 0, 0) == 1);
}

TEST_CASE("a card with a bad value is refused by name, and another program's config.json is passed over") {
    const TemporaryFolder folder;
    writeFile(folder / "config.json", "{learning rate: 3}");
    CHECK(readModelCard(folder / "net.pt").classes.names.empty());
    const std::string content =
        GENERATE(R"({"size": 0})", R"({"std": [0]})", R"({"fit": "wide"})", R"({"mean": "grey"})", "{");
    writeFile(folder / "net.json", content);
    CHECK_THROWS_WITH(readModelCard(folder / "net.pt"), Contains("net.json"));
}

}  // namespace beliefscope::test
