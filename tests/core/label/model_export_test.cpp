#include "core/export/model_export.h"

#include "core/base/files.h"
#include "core/export/samples_csv.h"
#include "core/export/selection_export.h"
#include "core/label/classes.h"
#include "core/label/labelled_study.h"
#include "core/project/saved_fit.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("an exported model and its fit give the study's logits and beliefs") {
    const std::string model = GENERATE("models/traced.pt", "onnx/plain.onnx", "onnx/matmul.onnx");
    const std::string task = GENERATE("backbone", "new class", "merge");
    CAPTURE(model, task);
    const TemporaryFolder folder;
    Project project{.spec = colourSpec(folder, 40)};
    writeColourFolders(project.spec.reference = folder / "reference", 20, 1);
    project.spec.model = fixture(model);
    project.spec.isBackbone = task == "backbone";
    const auto opened = std::make_shared<const Study>(openStudy(project.spec));
    const Words& own = opened->labels.classes;
    if (task == "new class")
        project.marks = labelling(own, {}, {"data:red/1.ppm", "data:red/2.ppm", "data:red/3.ppm"}, {"rust"});
    if (task == "merge") project.marks = renaming(own, {}, "grey", "red");
    const Analysis analysis = analyse(learnFrom(project.marks, opened), {});
    const fs::path file = folder / ("out/model" + fs::path(model).extension().string());
    if (task == "merge" && file.extension() == ".onnx") {
        CHECK_THROWS_WITH(exportModel(analysis, project, file), Contains("merged"));
        return;
    }
    exportModel(analysis, project, file);

    Project reopened{.spec = {.model = file, .data = project.spec.data, .trust = Trust::Ask}};
    useSavedFit(reopened, fitBeside(file));
    const Analysis again = analyseSpec(reopened.spec, reopened.settings);
    CHECK(again.study->classes() == analysis.study->classes());
    CHECK_THAT(joined(again.warnings()), !Contains("saved fit") && !Contains("No mean"));
    const Rows rows = analysis.study->wholeData();
    const Rows others = again.study->data().rows();
    CHECK(largestDifference(again.study->outputs().logits.select(others).values(),
                            analysis.study->outputs().logits.select(rows).values()) < 1e-2);
    CHECK(again.study->labels.training.size() == analysis.study->labels.training.size());

    // An image that is added later goes through the head too.
    const Study grown = withAddedImages(*analysis.study, {project.spec.data / analysis.study->id(rows[0])}, true, {});
    CHECK(largestDifference(grown.outputs().logits.row(grown.size() - 1), grown.outputs().logits.row(rows[0])) < 1e-3);
}

TEST_CASE("labels that were exported as CSV or as folders open as the same labels") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec.classes.clear();
    spec.isBackbone = true;
    spec.takesLabelsFromFolders = false;
    const Study opened = openStudy(spec);
    REQUIRE(opened.classes().empty());
    Marks marks;
    for (const auto& [key, names] : std::map<std::string, Words>{{"data:red/0.ppm", {"hot, dry"}},
                                                                 {"data:blue/1.ppm", {"cold"}},
                                                                 {"data:green/2.ppm", {"cold", "hot, dry"}},
                                                                 {"data:green/3.ppm", {kOutOfDomainLabel}}})
        applyChanges(marks, labelling({}, marks, {key}, names));
    const auto study = std::make_shared<const Study>(withUserLabels(opened, marks));
    writeFile(folder / "labels.csv", labelsCsv(*study));
    exportCopies({.rows = study->rows(), .marks = marksByRow(marks, *study), .study = study}, FolderBy::Label,
                 folder / "sorted");

    spec.takesLabelsFromFolders = true;
    if (GENERATE(false, true)) {
        spec.labels = folder / "labels.csv";
    } else {
        spec.data = folder / "sorted";
    }
    const Study again = openStudy(spec);
    CHECK(again.classes() == Words{"cold", "hot, dry"});
    CHECK(again.label(again.sampleNamed(spec.labels.empty() ? "cold/1.ppm" : "blue/1.ppm")) == 0);
    for (const auto& [label, count] : {std::pair(0, 1), {1, 1}, {kOutOfDomain, 1}, {kUnlabelled, 9}})
        CHECK(std::ranges::count(again.allLabels(), label) == count);
}

}  // namespace beliefscope::test
