#include <QClipboard>
#include <QMimeData>

#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/evaluate/method_table.h"
#include "ui/inspect/inspect_view.h"
#include "ui/plots/belief_bars.h"
#include "ui/plots/reject_plot.h"
#include "ui/views/findings_list.h"

namespace beliefscope::test {
namespace {

/// Under PCMO: cat, cat, cat or dog, cat or dog, dog or fox, and fox.
Project pets(const TemporaryFolder& folder) {
    writeFile(folder / "pets.csv",
              "id,camera,label,logit_cat,logit_dog,logit_fox\n"
              "tom,north,cat,9,0,0\nrex,south,dog,9,0,0\nkit,north,cat,7,7,0\nlou,south,dog,7,7,0\nfay,south,fox,0,7,"
              "7\nzed,north,dog,0,0,9\n");
    return {.spec = {.data = folder / "pets.csv"}, .settings = {.method = "pcmo"}};
}

}  // namespace

TEST_CASE_METHOD(WindowDriver, "a confused set, a search and a column each filter the gallery") {
    const TemporaryFolder folder;
    open(pets(folder));
    auto& findings = find<ui::FindingsList>("findings");
    REQUIRE(findings.textAt(0) == "cat or dog: 2");
    for (const std::size_t shown : {2, 6}) {
        QTest::mouseClick(&findings, Qt::LeftButton, {}, findings.rowArea(0).center());
        CHECK(shownRows().size() == shown);
    }
    choose("column camera", "camera: south");
    CHECK(textOf("group All") == "All 3");
    type("search", "RE");
    CHECK(shownRows() == Rows{1});
    CHECK_THAT(textOf("notes"), Contains("camera: south"));
}

TEST_CASE_METHOD(WindowDriver, "Evaluate follows the filter, under one threshold for all the data") {
    const TemporaryFolder folder;
    open(pets(folder));
    clickTab("evaluate");
    auto& table = find<ui::MethodTable>("methodTable");
    const auto ada = [&] { return table.item(table.currentRow(), 1)->text(); };
    CHECK(ada() == "0.417");  // (1 + ½ + ½ + ½) / 6
    choose("column camera", "camera: north");
    CHECK(ada() == "0.500");
    CHECK_THAT(textOf("evaluated"), Contains("Filtered: 3 samples") && Contains("66.67%"));

    auto& plot = find<ui::RejectPlot>("rejectPlot");
    QTest::mouseClick(&plot, Qt::LeftButton, {}, pixelOfShare(plot, .4));
    CHECK_THAT(textOf("outcome"), Contains("Rejecting the 1 most uncertain"));
    CHECK(workspace.session.rejectPoint().rejected == 3);
}

TEST_CASE_METHOD(WindowDriver, "the panes beside the viewer follow their sliders, and show neighbours") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 5);
    writePlainImage(spec.data / "red/0.ppm", {255, 0, 0});
    open({.spec = spec, .settings = {.method = "msp"}});
    type("search", "red/0");
    doubleClickTile(0);
    settle();
    auto& bars = find<ui::BeliefBars>("beliefBars");
    CHECK(textOf("headline") == "red");
    click("showWhatIf");

    // White has the logits 8, 8.5, 9 and 5.
    QTest::keyClick(&find("brightness"), Qt::Key_End);
    settle();
    const double blueOfWhite = 1 / (std::exp(-1) + std::exp(-.5) + 1 + std::exp(-4));
    CHECK(textOf("headline") == "blue");
    CHECK(bars.explanation().sets[0].mass == near(blueOfWhite));
    CHECK(find<ui::SweepStrip>("sweep").beliefs().massOf(kSweepSteps - 1, std::array{2}) == near(blueOfWhite));
    click("resetWhatIf");
    settle();
    CHECK(textOf("headline") == "red");

    click("showNeighbours");
    settle();
    auto& nearest = find<ui::NeighbourStrip>("nearest");
    const std::size_t first = nearest.neighbours().at(0).row;
    CHECK(analysis().study->label(first) == 0);
    QTest::mouseClick(&nearest, Qt::LeftButton, {}, nearest.tileArea(0).center());
    CHECK(workspace.selection.current() == first);
}

TEST_CASE_METHOD(WindowDriver, "a pinned image stays beside others, and is what they blend toward") {
    const TemporaryFolder folder;
    open({.spec = colourSpec(folder, 2), .settings = {.method = "msp"}});
    choose("order", "In file order");
    clickTile(2);
    click("pin");
    clickTile(0);
    CHECK(textOf("headline") == "blue");
    CHECK(textOf("pinnedHeadline") == "green");
    clickTab("inspect");
    click("showWhatIf");
    QTest::keyClick(&find("blend"), Qt::Key_End);
    settle();
    CHECK(find<ui::BeliefBars>("beliefBars").explanation().sets[0].mass ==
          near(analysis().beliefs().massOf(2, std::array{1})));
    clickTab("images");
    CHECK(textOf("headline") == "blue");
    click("unpin");
    CHECK_FALSE(find("pinnedPane").isVisible());
}

TEST_CASE_METHOD(WindowDriver, "saved outputs have neighbours, and say why they have no what-if") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    clickTab("inspect");
    click("showWhatIf");
    CHECK_THAT(textOf("whyNoProbe"), Contains("takes an image"));
    click("showNeighbours");
    settle();
    CHECK(find<ui::NeighbourStrip>("nearest").neighbours().at(0).row < 400);
}

TEST_CASE_METHOD(WindowDriver, "dropped and pasted images get a verdict at once") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 30);
    writePlainImage(folder / "leaf.ppm", {40, 210, 40});
    const bool isStillOpening = GENERATE(false, true);
    open(spec);
    if (isStillOpening) window.openProject({.spec = spec});
    drop({folder / "leaf.ppm"});
    settle();
    CHECK(textOf("headline") == "green");
    CHECK(textOf("group All") == "All 1");

    QImage sky(8, 8, QImage::Format_RGB32);
    sky.fill(QColor(40, 40, 210));
    QApplication::clipboard()->setImage(sky);
    press(Qt::Key_V);
    settle();
    CHECK(textOf("headline") == "blue");
    CHECK(workspace.session.spec().added.size() == 2);

    writeFile(folder / "broken.png", "no image");
    drop({folder / "broken.png"});
    settle();
    CHECK_THAT(textOf("errorMessage"), Contains("broken.png"));
}

TEST_CASE_METHOD(WindowDriver, "a selection can be made the reference set, and put back") {
    const TemporaryFolder folder;
    open(colourSpec(folder, 30));
    CHECK_THAT(textOf("fit"), Contains("cross-fitted"));
    type("search", "/1");
    click("selectAll");
    CHECK(textOf("selectedCount") == "33 selected");
    trigger("Make these the reference set");
    CHECK_THAT(textOf("fit"), Contains("33 reference samples"));
    CHECK(textOf("group All") == "All 57");
    click("undoReference");
    settle();
    CHECK(textOf("group All") == "All 90");
}

TEST_CASE_METHOD(WindowDriver, "with a thousand classes, one is found by typing and few bars are shown") {
    const TemporaryFolder folder;
    SavedOutputs saved = drawClouds({.samples = 1000, .classes = 1000, .features = 0, .separation = 6});
    for (int k = 0; k < 1000; ++k) saved.classes.push_back("kind number " + std::to_string(k));
    writeSavedOutputs(folder / "data.npz", saved);
    open(StudySpec{.data = folder / "data.npz"});
    CHECK(find<ui::BeliefBars>("beliefBars").explanation().sets.size() <= 7);
    type("classFilter", GENERATE("Kind number 731", "731"));
    QTest::keyClick(&find("classFilter"), Qt::Key_Return);
    CHECK(shownRows() == Rows{731});
}

}  // namespace beliefscope::test
