#include <QAbstractItemView>

#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/opening/mapping_table.h"
#include "ui/plots/scatter_plot.h"

namespace beliefscope::test {

TEST_CASE_METHOD(WindowDriver,
                 "the dialog shows what the network sees and how folders map, and both can be corrected") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    fs::rename(spec.data / "red", spec.data / "scarlet");
    drop({spec.model, spec.data, spec.classes});
    settle();
    CHECK(textOf("previewStatus") == "12 images, 4 classes");
    CHECK(textOf("previewSteps") == "8×8, centre crop");
    CHECK_THAT(textOf("referenceNote"), Contains("only the oddest few"));
    choose("fitMode", "Squash");
    CHECK(textOf("previewSteps") == "8×8, squashed");

    auto& mapping = find<ui::MappingTable>("mapping");
    CHECK(mapping.item(0, 0)->text() == "scarlet");
    CHECK(mapping.item(0, 2)->text() == "out-of-domain");
    QTest::mouseClick(mapping.viewport(), Qt::LeftButton, {}, mapping.visualItemRect(mapping.item(0, 2)).center());
    choose("mappedClass", "red (class 0)");
    CHECK(mapping.item(0, 2)->text() == "red (class 0)");
    click("confirmOpen");
    settle();
    CHECK(accuracyOn(*analysis().study, analysis().study->data()).right == 12);
}

TEST_CASE_METHOD(WindowDriver, "the dialog offers a data set's splits as its sets") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    writeColourFolders(folder / "root/train", 3);
    writeColourFolders(folder / "root/Valid", 2, 1);
    const bool hasTest = GENERATE(true, false);
    if (hasTest) writeColourFolders(folder / "root/test", 1, 2);
    drop({spec.model, folder / "root", spec.classes});
    settle();
    CHECK(find<QPushButton>("useSplits").text() ==
          (hasTest ? R"(Examine "test", with "Valid" as the reference)" : R"(Examine "Valid" alone)"));
    for (const bool isBackbone : {true, false}) {
        find<QCheckBox>("backbone").setChecked(isBackbone);
        settle();
        CHECK(find("useSplits").isVisible() != isBackbone);
    }
    click("useSplits");
    settle();
    CHECK_FALSE(find("useSplits").isVisible());
    click("confirmOpen");
    settle();
    const Study& study = *analysis().study;
    CHECK(study.data().size() == (hasTest ? 3 : 6));
    CHECK((study.reference() != nullptr ? study.reference()->size() : 0) == (hasTest ? 6 : 0));
}

TEST_CASE_METHOD(WindowDriver, "the dialog never shows the preview of the previous data") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    writeColourFolders(folder / "other", 1);
    drop({spec.model, spec.data, spec.classes});
    settle();
    REQUIRE(find("mapping").isVisible());
    drop({folder / "other"});
    CHECK_FALSE(find("mapping").isVisible());
    settle();
    CHECK(textOf("previewStatus") == "3 images, 4 classes");
}

TEST_CASE_METHOD(WindowDriver,
                 "an unclear table is asked about, and its attributes show as a scatter by the chosen class") {
    const TemporaryFolder folder;
    writeFile(folder / "table.csv",
              "site,length,width,kind\nquay,1.5,2.5,b\nhill,2.5,1.5,b\nquay,3.5,0.5,a\nhill,4.5,5.5,a\n");
    open(StudySpec{.data = folder / "table.csv"});
    CHECK_THAT(textOf("previewStatus"), Contains("logits, or the samples' attributes?"));
    choose("tableKind", "Attributes");
    choose("classColumn", "Class: site");
    click("confirmOpen");
    settle();
    CHECK(workspace.session.study()->classes() == std::vector<std::string>{"hill", "quay"});
    CHECK_THAT(textOf("tableFacts"), Contains("4 samples, 3 attributes"));

    choose("across", "length");
    auto& plot = find<ui::ScatterPlot>("scatter");
    CHECK(plot.positions() == matrixOf({{1.5, 2.5}, {2.5, 1.5}, {3.5, .5}, {4.5, 5.5}}));
    QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.pixelOf(2).toPoint());
    CHECK(find<QAbstractItemView>("tableRows").currentIndex().row() == 2);
}

TEST_CASE_METHOD(WindowDriver, "the dialog asks which output is the logits") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    spec.model = fixture("models/two-heads.pt");
    writePlainImage(spec.data / "red/1.ppm", {255, 0, 0});
    open({.spec = spec, .settings = {.method = "msp"}});
    choose("modelOutput", "Output 2");
    click("confirmOpen");
    settle();
    CHECK(analysis().study->outputs().logits(0, 0) == 24);
}

TEST_CASE_METHOD(WindowDriver, "an import shows progress, can be cancelled, and its model opens with its classes") {
    const TemporaryFolder folder;
    qputenv("BELIEFSCOPE_PYTHON", fixture("fake-python").c_str());
    click("open");
    click("import");
    type("importSource", "endless");
    click("confirmImport");
    waitUntil([this] { return textOf("importMessage") == "Fetching endless…"; });
    click("cancelImport");
    CHECK_THAT(textOf("importMessage"), Contains("Stopped"));

    type("importSource", "refused");
    click("confirmImport");
    waitUntil([this] { return textOf("importMessage") == "No such model."; });
    type("importSource", "maker/colours");
    click("confirmImport");
    waitUntil([this] { return !find("importDialog").isVisible(); });
    const fs::path model = textOf("modelPath");
    CHECK(model.filename() == "colours.pt");
    CHECK(std::distance(fs::directory_iterator(model.parent_path()), {}) == 1);

    type("dataPath", colourSpec(folder).data);
    click("confirmOpen");
    settle();
    CHECK(analysis().study->classes().back() == "inside");
    CHECK(analysis().evaluation.accuracy == 1);
}

}  // namespace beliefscope::test
