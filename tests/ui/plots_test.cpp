#include <QProgressBar>
#include <QSlider>
#include <QTableWidget>

#include "tests/support/window_driver.h"
#include "ui/map/map_key.h"
#include "ui/plots/reject_plot.h"
#include "ui/views/gallery.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::test {

TEST_CASE_METHOD(WindowDriver, "dragging the threshold marks the rejected samples in the gallery") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    auto& gallery = find<ui::Gallery>("gallery");
    const QImage firstTile = gallery.viewport()->grab(gallery.tileArea(0)).toImage();
    clickTab("evaluate");

    auto& plot = find<ui::RejectPlot>("rejectPlot");
    QTest::mousePress(&plot, Qt::LeftButton, {}, pixelOfShare(plot, 0));
    movePointer(plot, pixelOfShare(plot, .25), Qt::LeftButton);
    QTest::mouseRelease(&plot, Qt::LeftButton, {}, pixelOfShare(plot, .25));
    const double share = workspace.session.rejectShare();
    REQUIRE(share == near(.25, .006));
    const auto rejected = static_cast<std::size_t>(std::lround(400 * share));
    CHECK(find<QSlider>("reject").value() == qRound(200 * share));
    CHECK_THAT(textOf("outcome"), Contains(std::to_string(rejected) + " most uncertain"));

    const Rows byUncertainty = shownRows();
    click("showRejected");
    REQUIRE(gallery.isVisible());
    CHECK(shownRows() == Rows(byUncertainty.begin(), byUncertainty.begin() + static_cast<std::ptrdiff_t>(rejected)));
    CHECK(gallery.viewport()->grab(gallery.tileArea(0).adjusted(8, 8, -8, -8)).toImage() !=
          firstTile.copy(firstTile.rect().adjusted(8, 8, -8, -8)));
}

TEST_CASE_METHOD(WindowDriver, "a legend that was made before presentation mode is drawn as one made in it") {
    const Words names{"class 1", "class 2"};
    const auto pictureOf = [](const ui::Legend& legend) {
        QImage picture(400, 40, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QPainter painter(&picture);
        legend.paint(painter, picture.rect());
        return picture;
    };
    const ui::Legend before = ui::keyOfClasses(names);
    const QImage small = pictureOf(before);
    trigger("Presentation mode");
    CHECK(pictureOf(before) != small);
    CHECK(pictureOf(before) == pictureOf(ui::keyOfClasses(names)));
    trigger("Presentation mode");
}

TEST_CASE_METHOD(WindowDriver, "progress does not paint a view before the event loop does") {
    int paintings = 0;
    auto* view = new ui::Drawing({40, 40}, [&](QPainter& /*painter*/, const QRectF& /*area*/) { ++paintings; });
    auto* bar = new QProgressBar;
    QWidget pane;
    pane.setLayout(ui::row({view, bar}));
    pane.show();
    REQUIRE(QTest::qWaitFor([&] { return paintings > 0; }));

    paintings = 0;
    view->update();
    ui::showProgress(*bar, true, {"Running", 5, 10});
    CHECK(bar->value() == 5);
    CHECK(paintings == 0);
    CHECK(QTest::qWaitFor([&] { return paintings > 0; }));
}

TEST_CASE_METHOD(WindowDriver, "a threshold belongs to its study") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    QTest::keyClick(&find("reject"), Qt::Key_PageUp);
    CHECK(textOf("group Rejected") == "Rejected 20");
    open(cloudSpec(folder));
    CHECK(find<QPushButton>("group Rejected").text() == "Rejected 0");
    CHECK(find<QSlider>("reject").value() == 0);
}

TEST_CASE_METHOD(WindowDriver, "no tab or list of warnings makes the window grow") {
    const TemporaryFolder folder;
    window.resize(1280, 600);
    open(colourSpec(folder));
    REQUIRE(find("problemList").isVisible());
    for (const char* tab : {"evaluate", "map", "images"}) {
        clickTab(tab);
        CHECK(window.height() == 600);
    }
}

TEST_CASE_METHOD(WindowDriver, "Evaluate draws several methods, and its table chooses one") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    clickTab("evaluate");
    auto& plot = find<ui::RejectPlot>("rejectPlot");
    CHECK(plot.graphCount() == 4 * 3 + 2);  // and an oracle in two of the panels
    trigger("PCBS (bell shapes)");
    CHECK(plot.graphCount() == 5 * 3 + 2);

    auto& table = find<QTableWidget>("methodTable");
    REQUIRE(table.rowCount() == 18);
    const QTableWidgetItem* wanted = table.findItems("Max softmax", Qt::MatchExactly).value(0);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualItemRect(wanted).center());
    settle();
    CHECK(analysis().method().name == "msp");
    const auto firstFigure = [&](int row) { return table.item(row, 1)->text().toDouble(); };
    CHECK(firstFigure(table.currentRow()) == near(analysis().evaluation.accuracy.value(), 6e-4));
    choose("tableContent", "Out-of-domain: noise");
    CHECK(firstFigure(table.currentRow()) == near(analysis().evaluation.outOfDomain[0].detection->auroc, 6e-4));
    for (int row = 1; row < table.rowCount(); ++row) CHECK(firstFigure(row) <= firstFigure(row - 1));
}

TEST_CASE_METHOD(WindowDriver, "plots follow the theme") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    clickTab(GENERATE("map", "evaluate"));
    const auto lightness = [this] {
        return window.pages().current().view->figure().grab().toImage().pixelColor(1, 1).lightness();
    };
    CHECK(lightness() > 200);
    ui::applyTheme(ui::ThemeMode::Dark);
    waitUntil([&] { return lightness() < 60; });
}

}  // namespace beliefscope::test
