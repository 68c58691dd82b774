#include "core/run/open_study.h"

#include "core/base/files.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("class folders are matched by name, and run in the order of their paths") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 30);
    fs::rename(spec.data / "red", spec.data / "Red");
    writePlainImage(spec.data / "loose.ppm", {255, 51, 0});
    const Study study = openStudy(spec);

    REQUIRE(study.size() == 91);
    CHECK(std::ranges::is_sorted(idsOf(study)));
    CHECK(study.label(study.sampleNamed("Red/7.ppm")) == 0);
    CHECK(study.label(study.sampleNamed("blue/7.ppm")) == 2);
    CHECK(study.allLabels().back() == kUnlabelled);
    CHECK(largestDifference(study.outputs().logits.row(90), {8, 2.1, 1, 1.4}) < 1e-5);
    CHECK(accuracyOn(study, study.data()).share() == 1);
    CHECK(study.warnings.empty());
}

TEST_CASE("a folder that names no class counts as out-of-domain, and the user is told") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    writePlainImage(spec.data / "yellow/1.ppm", {200, 200, 0});
    const Analysis analysis = analyseSpec(spec, {.method = "msp"});
    CHECK(analysis.study->allLabels().back() == kOutOfDomain);
    CHECK_THAT(joined(analysis.warnings()), Contains("\"yellow\"") && Contains("out-of-domain"));
    CHECK(analysis.evaluation.scores.ada == 1);
    CHECK(analysis.evaluation.outOfDomain.at(0).detection.value().auroc == 1);
}

TEST_CASE("in nested folders the outermost class name is the label, and a number only where there is none") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    for (const char* name : {"0/blue/a.ppm", "1/2/a.ppm", "train/red/green/a.ppm"})
        writePlainImage(spec.data / name, {1, 1, 1});
    CHECK(openStudy(spec).allLabels() == std::vector{2, 1, 0});
    spec.classes.clear();
    CHECK(openStudy(spec).allLabels() == std::vector{0, 1, kOutOfDomain});
}

TEST_CASE("saved outputs that contradict each other or the class file are refused") {
    const TemporaryFolder folder;
    StudySpec spec = cloudSpec(folder, 2);
    writeSavedOutputs(spec.reference, {.outputs = outputsOf({{.9, .1}}), .classes = {"cat", "dog"}});
    CHECK_THROWS_WITH(openStudy(spec),
                      Contains("data.npz: it gives logits") && Contains("reference.npz gives probabilities"));
    spec.classes = folder / "classes.txt";
    writeFile(spec.classes, "dog\ncat");
    CHECK_THROWS_WITH(openStudy(spec), Contains("classes.txt") && Contains("another order"));
}

TEST_CASE("an out-of-domain set may carry the labels of another task") {
    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder, 2);
    SavedOutputs outOfDomain = drawClouds({.samples = 2, .classes = 2});
    outOfDomain.labels = {98, 99};
    outOfDomain.classes = {"a", "b", "c"};
    writeSavedOutputs(spec.outOfDomain[0], outOfDomain);
    CHECK(openStudy(spec).allLabels().back() == kOutOfDomain);
}

TEST_CASE("what has to be assumed is said") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 10);
    spec.model = fixture("models/scripted.pt");
    spec.classes.clear();
    spec.preprocessing = {};
    CHECK_THAT(joined(openStudy(spec).warnings), Contains("8×8") && Contains("from 0 to 1") && Contains("unlabelled"));

    fs::create_directory(spec.data / "grey");
    const Study study = openStudy(spec);
    CHECK(study.classes() == std::vector<std::string>{"blue", "green", "grey", "red"});
    CHECK_THAT(joined(study.warnings), Contains("text order") && Contains("near chance"));
}

TEST_CASE("the size that a model was traced with is the default, and another gets a warning") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    writePlainImage(spec.data / "red/1.ppm", {255, 0, 0}, {20, 20});
    spec.preprocessing.size = Size{20, 12};
    CHECK_THAT(joined(openStudy(spec).warnings),
               Contains("traced.pt was traced with images of 8×8") && Contains("given 20×12"));
    spec.preprocessing.size.reset();
    const Study study = openStudy(spec);
    CHECK(study.model().preprocessing.starts_with("8×8"));
    CHECK(study.warnings.empty());
}

TEST_CASE("one bad image is skipped and listed, and the rest go on") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec.model = fixture("models/not-finite.pt");  // it divides by the red
    writeFile(spec.data / "blue/broken.png", "no image");
    writePlainImage(spec.data / "green/pure.ppm", {0, 255, 0});
    const Study study = openStudy(spec);
    CHECK(study.size() == 12);
    CHECK(accuracyOn(study, study.data()).share() == 1);
    REQUIRE(study.skipped.size() == 2);
    CHECK_THAT(study.skipped[0].reason, Contains("blue/broken.png") && Contains("not an image"));
    CHECK_THAT(study.skipped[1].reason, Contains("green/pure.ppm") && Contains("NaN or infinite"));
}

TEST_CASE("bad input is refused with the file and the cause") {
    const TemporaryFolder folder;
    const StudySpec good = colourSpec(folder);
    const auto openWith = [&](fs::path StudySpec::*field, const fs::path& path) {
        StudySpec spec = good;
        spec.*field = path;
        openStudy(spec);
    };
    writeFile(folder / "broken/1.png", "no image");
    writeFile(folder / "two.txt", "cat\ndog");
    writeSavedOutputs(folder / "five.npz", drawClouds({.classes = 5}));
    fs::create_directory(folder / "empty");
    CHECK_THROWS_WITH(openWith(&StudySpec::data, folder / "absent"),
                      Contains("absent: there is no such file or folder"));
    CHECK_THROWS_WITH(openWith(&StudySpec::reference, folder / "empty"), Contains("empty: the folder holds no images"));
    CHECK_THROWS_WITH(openWith(&StudySpec::data, folder / "broken"),
                      Contains("broken: none of its samples") && Contains("1.png"));
    CHECK_THROWS_WITH(openWith(&StudySpec::data, good.model), Contains("traced.pt: this is not a folder of images"));
    CHECK_THROWS_WITH(openWith(&StudySpec::data, folder / "two.txt"),
                      Contains("two.txt: it has no column of image paths"));
    CHECK_THROWS_WITH(openWith(&StudySpec::model, folder / "two.txt"),
                      Contains("two.txt: this is not a TorchScript model"));
    CHECK_THROWS_WITH(openWith(&StudySpec::model, {}), Contains("images need a model"));
    CHECK_THROWS_WITH(openWith(&StudySpec::classes, folder / "two.txt"),
                      Contains("two.txt: it names 2 classes, and the model has 4"));
    CHECK_THROWS_WITH(openWith(&StudySpec::reference, folder / "five.npz"),
                      Contains("five.npz: it has 5 classes") && Contains("has 4"));
}

TEST_CASE("out-of-domain sets of the same name gain their parent folder's") {
    const TemporaryFolder folder;
    StudySpec spec = cloudSpec(folder);
    for (const char* name : {"a/far.npz", "b/far.npz", "b/data.npz"}) {
        fs::copy_file(spec.data, folder / name);
        spec.outOfDomain.push_back(folder / name);
    }
    std::vector<std::string> names;
    for (const SampleSet& set : openStudy(spec).sets) names.push_back(set.name);
    CHECK(names == std::vector<std::string>{"reference", "data", "noise", "a/far", "b/far", "data"});
}

TEST_CASE("features are dropped, with a warning, unless every set has the same") {
    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder);
    writeSavedOutputs(spec.data, drawClouds({.features = 0}));
    const Analysis analysis = analyseSpec(spec);
    CHECK_FALSE(analysis.study->outputs().hasFeatures());
    CHECK_THAT(joined(analysis.warnings()), Contains("Features are not used"));
}

TEST_CASE("a reference set on which the model is too good, or no good, gets a warning") {
    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder);
    CHECK(openStudy(spec).warnings.empty());
    writeSavedOutputs(spec.reference, drawClouds({.separation = 9}));
    CHECK_THAT(joined(openStudy(spec).warnings), Contains("far more accurate"));
    writeSavedOutputs(spec.reference, drawClouds({.separation = 0}));
    CHECK_THAT(joined(openStudy(spec).warnings), Contains("accuracy on reference") && Contains("near chance"));
}

TEST_CASE("partial studies are prefixes of the whole, and a run can be stopped") {
    std::vector<Study> partials;
    const Study whole = openStudy({.demo = "fashion"}, {}, [&](Study study) { partials.push_back(std::move(study)); });
    REQUIRE_FALSE(partials.empty());
    for (const Study& partial : partials) {
        CHECK_FALSE(partial.isComplete);
        CHECK(allOf(partial.outputs().logits) == whole.outputs().logits.select(rowRange(0, partial.size())));
        CHECK_THAT(joined(analyse(std::make_shared<const Study>(partial), {}).warnings()),
                   Contains("samples are missing"));
    }
    const std::stop_source stop;
    CHECK_THROWS_AS(openStudy({.demo = "fashion"}, {stop.get_token()}, [&](const Study&) { stop.request_stop(); }),
                    Cancelled);
}

}  // namespace beliefscope::test
