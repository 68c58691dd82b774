#include <QListWidget>

#include "core/base/files.h"
#include "tests/support/window_driver.h"

namespace beliefscope::test {

TEST_CASE_METHOD(WindowDriver, "the Open dialog opens a model, images, and reference and out-of-domain sets") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    writeColourFolders(folder / "held out", 5, 1);
    writePlainImage(folder / "night/1.ppm", {0, 0, 0});
    writePlainImage(folder / "snow/1.ppm", {255, 255, 255});
    writeFile(spec.data / "red/broken.png", "no image");

    click("open");
    click("confirmOpen");
    CHECK_THAT(textOf("dialogProblem"), Contains("Choose a folder of images"));
    type("modelPath", spec.model);
    type("dataPath", spec.data);
    type("classesPath", spec.classes);
    type("referencePath", folder / "held out");
    type("oodPath0", folder / "night");
    type("oodPath1", folder / "snow");
    type("size", "eight");
    click("confirmOpen");
    CHECK_THAT(textOf("dialogProblem"), Contains("\"eight\""));
    type("size", "8");
    type("classesPath", folder / "slip.txt");
    click("confirmOpen");
    CHECK_THAT(textOf("dialogProblem"), Contains("Class names") && Contains("slip.txt"));
    type("classesPath", spec.classes);
    choose("normalisationPreset", "From −1");
    click("confirmOpen");
    settle();

    CHECK(textOf("group All") == "All 12");
    CHECK(analysis().study->sets.size() == 4);
    CHECK(allOf(analysis().study->outputs().features).values().back() == 1);             // white
    CHECK(analysis().study->outputs().features(analysis().study->size() - 2, 0) == -1);  // black
    CHECK_THAT(textOf("fit"), Contains("15 reference samples"));
    CHECK_THAT(textOf("problems"), Contains("1 skipped"));
    CHECK(find<QListWidget>("problemList").findItems("red/broken.png", Qt::MatchContains).size() == 1);
}

TEST_CASE_METHOD(WindowDriver, "dropped files go to the fields of their kinds") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    drop({spec.data, spec.classes, spec.model});
    click("confirmOpen");
    settle();
    CHECK(analysis().evaluation.accuracy == 1);
}

TEST_CASE_METHOD(WindowDriver, "bad input gets a message, and the open study stays") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    choose("method", "PCMO");
    const auto study = analysis().study;

    StudySpec spec = colourSpec(folder, 200);
    // The first fails before anything is shown, the second after the gallery has begun to fill.
    const std::string cause = GENERATE("no such file", "none of its samples");
    writeFile(folder / "broken/1.png", "no image");
    spec.outOfDomain = {folder / "broken"};
    if (cause == "no such file") spec.model = folder / "absent.pt";
    open(spec);
    CHECK_THAT(textOf("errorMessage"), Contains(folder.path()) && Contains(cause));
    CHECK(analysis().study == study);
    CHECK(analysis().method().name == "pcmo");
    CHECK(textOf("group All") == "All 400");

    click("correct");
    CHECK(textOf("modelPath") == spec.model);
}

TEST_CASE_METHOD(WindowDriver, "the gallery fills while the model runs") {
    std::vector<std::size_t> shownWhileFilling;
    QObject::connect(&workspace.session, &ui::Session::analysisChanged, [&] {
        if (!analysis().study->isComplete && find("gallery").isVisible())
            shownWhileFilling.push_back(shownRows().size());
    });
    click("fashion");
    settle();
    REQUIRE_FALSE(shownWhileFilling.empty());
    CHECK(shownWhileFilling.front() > 0);
    CHECK(shownWhileFilling.front() < 2300);
    CHECK(shownRows().size() == 2300);
}

TEST_CASE_METHOD(WindowDriver, "nothing lands from a study that was cancelled or replaced") {
    const TemporaryFolder folder;
    window.openProject({.spec = {.demo = "fashion"}});
    QTest::mouseClick(&find("cancel"), Qt::LeftButton);
    settle();
    CHECK(find("startPage").isVisible());
    CHECK_FALSE(find("errorBanner").isVisible());

    window.openProject({.spec = {.demo = "fashion"}});
    waitUntil([this] { return workspace.session.analysis() != nullptr; });
    open(cloudSpec(folder));
    CHECK(analysis().study->title == "data");
    CHECK(textOf("group All") == "All 400");

    workspace.session.close();
    CHECK(find("startPage").isVisible());
}

TEST_CASE_METHOD(WindowDriver, "the open study stays when the first analysis of the next is cancelled") {
    const TemporaryFolder folder;
    open(colourSpec(folder));
    const auto study = analysis().study;
    workspace.session.adopt({}, analyseSpec(cloudSpec(folder)).study);
    workspace.session.cancel();
    settle();
    CHECK(analysis().study == study);
}

TEST_CASE_METHOD(WindowDriver, "a method is not given up because the first images have no labels") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    for (int i = 0; i < 600; ++i) writePlainImage(spec.data / ("a" + std::to_string(i) + ".ppm"), {9, 9, 9});
    window.openProject({.spec = spec, .settings = {.method = "pcbs"}});
    settle();
    CHECK(analysis().method().name == "pcbs");
    CHECK_FALSE(find("errorBanner").isVisible());
}

TEST_CASE_METHOD(WindowDriver, "a cancelled change of method leaves the controls true to the views") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    workspace.session.setSettings({.method = "pcbs"});
    workspace.session.cancel();
    settle();
    CHECK(analysis().method().name == "calibrated");
    CHECK(find("method").property("currentText") == "Calibrated belief");
}

}  // namespace beliefscope::test
