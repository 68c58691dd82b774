#include <QSlider>
#include <QTableWidget>

#include "tests/support/window_driver.h"
#include "ui/plots/belief_bars.h"
#include "ui/plots/map_plot.h"
#include "ui/plots/reject_plot.h"
#include "ui/views/gallery.h"

namespace beliefscope::test {

using ui::Tab;

TEST_CASE_METHOD(WindowDriver, "dragging the threshold marks the rejected samples in the gallery") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    auto& gallery = find<ui::Gallery>("gallery");
    const QImage firstTile = gallery.viewport()->grab(gallery.tileArea(0)).toImage();
    clickTab(Tab::Evaluate);

    auto& plot = find<ui::RejectPlot>("rejectPlot");
    QTest::mousePress(&plot, Qt::LeftButton, {}, plot.pixelOfShare(0));
    movePointer(plot, plot.pixelOfShare(.25), Qt::LeftButton);
    QTest::mouseRelease(&plot, Qt::LeftButton, {}, plot.pixelOfShare(.25));
    const double share = workspace.session.rejectShare();
    REQUIRE(share == near(.25, .006));
    const auto rejected = static_cast<std::size_t>(std::lround(400 * share));
    CHECK(find<QSlider>("reject").value() == qRound(200 * share));
    CHECK_THAT(textOf("outcome"), Contains(std::to_string(rejected) + " most doubtful"));

    const Rows byDoubt = shownRows();
    click("showRejected");
    REQUIRE(gallery.isVisible());
    CHECK(shownRows() == Rows(byDoubt.begin(), byDoubt.begin() + static_cast<std::ptrdiff_t>(rejected)));
    CHECK(gallery.viewport()->grab(gallery.tileArea(0).adjusted(8, 8, -8, -8)).toImage() !=
          firstTile.copy(firstTile.rect().adjusted(8, 8, -8, -8)));
}

TEST_CASE_METHOD(WindowDriver, "a threshold belongs to its study") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    QTest::keyClick(&find("reject"), Qt::Key_PageUp);
    CHECK(textOf("group Rejected") == "Rejected 20");
    open(cloudSpec(folder));
    CHECK(textOf("group Rejected") == "Rejected 0");
    CHECK(find<QSlider>("reject").value() == 0);
}

TEST_CASE_METHOD(WindowDriver, "no tab or list of warnings makes the window grow") {
    const TemporaryFolder folder;
    window.resize(1280, 600);
    open(colourSpec(folder));
    REQUIRE(find("problemList").isVisible());
    for (const Tab tab : {Tab::Evaluate, Tab::Map, Tab::Images}) {
        clickTab(tab);
        CHECK(window.height() == 600);
    }
}

TEST_CASE_METHOD(WindowDriver, "Evaluate draws several methods, and its table chooses one") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    clickTab(Tab::Evaluate);
    auto& plot = find<ui::RejectPlot>("rejectPlot");
    CHECK(plot.graphCount() == 5 * 3 + 2);  // and an oracle in two of the panels
    click("curve pcbs");
    CHECK(plot.graphCount() == 4 * 3 + 2);

    auto& table = find<QTableWidget>("methodTable");
    REQUIRE(table.rowCount() == 5);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualItemRect(table.item(3, 1)).center());
    settle();
    CHECK(analysis().method().name == "msp");
    CHECK(table.item(3, 1)->text().toDouble() == near(analysis().evaluation.accuracy.value(), 6e-4));
    choose("tableContent", "Finding foreign: noise");
    CHECK(table.item(3, 1)->text().toDouble() == near(analysis().evaluation.outOfDomain[0].detection->auroc, 6e-4));
}

TEST_CASE_METHOD(WindowDriver, "hovering over the four-class map shows the beliefs at that point") {
    click("four-class");
    settle();
    auto& plot = find<ui::MapPlot>("mapPlot");
    REQUIRE(plot.isVisible());
    const std::string selected = textOf("origin");
    QTest::keyClick(&find("showSamples"), Qt::Key_Space);
    movePointer(plot, plot.frame().pixelOf({4, 0}).toPoint());
    CHECK_THAT(textOf("origin"), Catch::Matches(R"(at (3\.9|4\.0)\d, -?0\.0\d)"));
    const Explanation& shown = find<ui::BeliefBars>("beliefBars").explanation();
    CHECK(shown.sets.size() == 5);
    CHECK(shown.classes.at(0).classIndex == 2);  // the class whose centre this is

    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(&plot, &leave);
    CHECK(textOf("origin") == selected);

    choose("mapSpace", "Feature space");
    choose("method", "Calibrated");
    CHECK(plot.map()->space == MapSpace::Feature);
    CHECK(plot.map()->analysis->method().name == "calibrated");
    const auto study = analysis().study;
    choose("loss", "Contrastive");
    CHECK(plot.map()->analysis->study->outputs().features != study->outputs().features);
    CHECK(plot.map()->space == MapSpace::Feature);
    CHECK(analysis().method().name == "calibrated");
}

TEST_CASE_METHOD(WindowDriver, "a click on the PCA scatter selects in the gallery") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    clickTab(Tab::Map);
    auto& plot = find<ui::MapPlot>("mapPlot");
    REQUIRE(plot.map()->space == MapSpace::Pca);
    const Rows& rows = shownRows();
    const auto rightmost = std::max_element(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
        return plot.map()->positions(a, 0) < plot.map()->positions(b, 0);
    });
    QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.frame().pixelOf(*plot.map(), *rightmost).toPoint());
    CHECK(workspace.selection.current() == *rightmost);
    clickTab(Tab::Images);
    auto& gallery = find<ui::Gallery>("gallery");
    CHECK(gallery.viewport()->rect().contains(gallery.tileArea(rightmost - rows.begin())));
}

TEST_CASE_METHOD(WindowDriver, "plots follow the theme") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    clickTab(GENERATE(Tab::Map, Tab::Evaluate));
    const auto lightness = [this] { return window.studyPage().figure().grab().toImage().pixelColor(1, 1).lightness(); };
    CHECK(lightness() > 200);
    ui::applyTheme(ui::ThemeMode::Dark);
    waitUntil([&] { return lightness() < 60; });
}

}  // namespace beliefscope::test
