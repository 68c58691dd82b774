#include <QMenu>
#include <QSlider>

#include "tests/support/window_driver.h"
#include "ui/map/map_plot.h"
#include "ui/plots/belief_bars.h"
#include "ui/viewer/image_canvas.h"
#include "ui/views/gallery.h"

namespace beliefscope::test {
namespace {

class ViewerDriver : public WindowDriver {
public:
    ui::ImageCanvas& canvas() { return find<ui::ImageCanvas>("canvas"); }

    /// Opens the study, and presses Enter on its first image by name.
    void look(const Settings& settings = {}) {
        open({.spec = spec, .settings = settings});
        choose("order", "In file order");
        clickTile(0);
        QTest::keyClick(&find("gallery"), Qt::Key_Return);
        settle();
        REQUIRE(pageId() == "inspect");
    }

    void key(Qt::Key pressed) {
        QTest::keyClick(window.focusWidget(), pressed);
        settle();
    }

    QPoint pixelOf(Point place) {
        const QRectF area = canvas().imageArea();
        return (area.topLeft() + QPointF(place.x * area.width(), place.y * area.height())).toPoint();
    }
    QRgb colourAt(Point place) { return canvas().grab().toImage().pixel(pixelOf(place)); }
    std::string currentId() const { return analysis().study->id(workspace.selection.current().value()); }

    static constexpr Point kInSpot{.85, .35};
    TemporaryFolder folder;
    StudySpec spec = spottedSpec(folder);
};

}  // namespace

TEST_CASE_METHOD(ViewerDriver, "the viewer shows the original's pixels, and zooms about the pointer") {
    writeImage(folder / "data/red/a.ppm", {1000, 2000}, [](int y, int x) {
        return Rgb{static_cast<std::uint8_t>(x % 256), static_cast<std::uint8_t>(y % 256), 7};
    });
    look();
    CHECK(canvas().width() > 600);
    CHECK(canvas().imageArea().width() == near(canvas().width(), 1));
    CHECK_THAT(textOf("imageFacts"), Contains("1 of 4") && Contains("2000×1000") && Contains("what the network saw"));

    const QPoint fixed = pixelOf({.4, .5});
    QWheelEvent wheel(fixed, canvas().mapToGlobal(fixed), {}, {0, 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&canvas(), &wheel);
    CHECK(canvas().view().magnification == near(std::pow(1.25, 5)));
    CHECK((pixelOf({.4, .5}) - fixed).manhattanLength() <= 3);

    key(Qt::Key_Z);
    CHECK(canvas().imageArea().size().toSize() == QSize(2000, 1000));
    const QPoint corner = pixelOf({0, 0});
    drag(canvas(), {{300, 300}, {260, 280}});
    CHECK(pixelOf({0, 0}) == corner - QPoint(40, 20));
    const QPoint place = pixelOf({0, 0}) + QPoint(900, 520);
    movePointer(canvas(), place);
    CHECK(textOf("pixelValue") == "x 900, y 520: RGB 132 8 7");
    CHECK(canvas().grab().toImage().pixel(place) == qRgb(132, 8, 7));
    key(Qt::Key_F);
    CHECK(canvas().view().magnification == 1);
}

TEST_CASE_METHOD(ViewerDriver, "stretching the contrast spreads a dim image from black to white") {
    writeSpottedImage(folder / "data/red/a.ppm", {110, 110, 110}, {64, 64}, {100, 100, 100});
    look();
    key(Qt::Key_C);
    CHECK(colourAt(kInSpot) == qRgb(255, 255, 255));
    CHECK(colourAt({.3, .7}) == qRgb(0, 0, 0));
    movePointer(canvas(), pixelOf(kInSpot));
    CHECK_THAT(textOf("pixelValue"), Contains("grey 110"));
}

TEST_CASE_METHOD(ViewerDriver, "keys step through the images, label and tag them, and go back") {
    look();
    key(Qt::Key_Right);
    CHECK(currentId() == "red/plain.ppm");
    const std::size_t row = workspace.selection.current().value();
    std::string news;
    const QObject listener;
    QObject::connect(&workspace.session, &ui::Session::announced, &listener,
                     [&](const QString& said) { news = said.toStdString(); });
    key(Qt::Key_3);
    CHECK(workspace.marking.of(row).label.names == Words{"blue"});
    CHECK(currentId() == "red/yellow-spot.ppm");
    CHECK_THAT(news, Contains("red/plain.ppm as blue"));
    key(Qt::Key_Backspace);
    CHECK_FALSE(workspace.marking.of(row).hasLabel());

    key(Qt::Key_T);
    QTest::keyClicks(window.focusWidget(), "odd");
    key(Qt::Key_Return);
    CHECK(workspace.marking.of(workspace.selection.current().value()).tags.contains("odd"));
    key(Qt::Key_Escape);
    CHECK(pageId() == "images");
}

TEST_CASE_METHOD(ViewerDriver, "the nearest reference image or the pinned one goes beside, with linked zoom") {
    look();
    key(Qt::Key_B);
    auto& other = find<ui::ImageCanvas>("otherCanvas");
    REQUIRE(other.image() != nullptr);
    CHECK(other.image()->at(2, 7, 0) > 170);  // it is red, with no spot
    key(Qt::Key_Plus);
    CHECK(other.view().magnification == near(1.5));
    drag(other, {{200, 200}, {170, 200}});
    CHECK(canvas().view() == other.view());

    click("pin");
    find("viewer").setFocus();
    key(Qt::Key_Right);
    CHECK(other.image()->at(2, 7, 2) == 210);
}

TEST_CASE_METHOD(ViewerDriver, "hovering over the verdicts shows that place's beliefs") {
    look();
    CHECK(canvas().hasMask());
    const QRgb plain = colourAt(kInSpot);
    choose("overlay", "Verdict");
    CHECK(colourAt(kInSpot) != plain);
    CHECK_THAT(textOf("overlayReading"), Contains("no guarantee") && Contains("At most 5%"));
    movePointer(canvas(), pixelOf(kInSpot));
    CHECK(textOf("headline") == "blue");
    CHECK_THAT(textOf("origin"), Contains("The whole image is"));
    movePointer(canvas(), pixelOf({.2, .8}));
    CHECK(textOf("headline") == "red");

    find("viewer").setFocus();
    for (int i = 0; i < 2; ++i) key(Qt::Key_Right);
    movePointer(canvas(), pixelOf(kInSpot));
    CHECK(textOf("headline") == "unknown");
}

TEST_CASE_METHOD(ViewerDriver, "the masks score the maps of all the images") {
    look({.passClasses = {"red"}});
    const auto actions = find<QPushButton>("viewerOptions").menu()->actions();
    (*std::ranges::find(actions, "&Score the overlays against the masks", &QAction::text))->trigger();
    settle();
    CHECK_THAT(textOf("maskScores"), Contains("Of 1 images") && Contains("strangest place in 100%"));
}

TEST_CASE_METHOD(ViewerDriver, "a click on a belief bar maps the support for its set") {
    look({.method = "msp"});
    auto& bars = find<ui::BeliefBars>("beliefBars");
    REQUIRE(bars.explanation().sets.at(1).classes == std::vector{2});
    QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rowArea(1).center());
    settle();
    CHECK_THAT(textOf("overlayReading"), Contains("support for blue") && Contains("hits the mask"));
}

TEST_CASE_METHOD(ViewerDriver, "occlusion goes on when the tab is left") {
    look();
    auto& overlay = find<QComboBox>("overlay");
    overlay.setCurrentIndex(static_cast<int>(OverlayKind::Occlusion));
    emit overlay.activated(overlay.currentIndex());
    REQUIRE(workspace.overlays.shown() == nullptr);
    clickTab("images");
    REQUIRE(workspace.overlays.shown() != nullptr);
    CHECK(workspace.overlays.shown()->kind == OverlayKind::Occlusion);
}

TEST_CASE_METHOD(ViewerDriver, "only an image that is much larger than the input can be scanned") {
    writeSpottedImage(folder / "data/red/a.ppm", {250, 250, 0}, {32, 64});
    look();
    choose("scan", "Scan at 8 px");
    CHECK(workspace.overlays.shown()->peak.value().x > .75);  // the centre crop ends there
    CHECK_THAT(textOf("overlayReading"), Contains("ordinary crops"));
    click("nextImage");
    settle();
    CHECK_FALSE(find("scan").isVisible());
}

TEST_CASE_METHOD(ViewerDriver, "the gallery's thumbnails can be resized, and take an overlay") {
    open({.spec = spec, .settings = {.passClasses = {"red"}}});
    choose("order", "In file order");
    auto& gallery = find<ui::Gallery>("gallery");
    const int usualWidth = gallery.tileArea(0).width();
    find<QPushButton>("galleryOptions").menu()->popup({});
    QTest::keyClick(&find("thumbnailSize"), Qt::Key_End);
    settle();
    const QRect tile = gallery.tileArea(0);
    CHECK(tile.width() > 2 * usualWidth);
    const auto colourIn = [&](Point place) {
        return gallery.viewport()->grab().toImage().pixel(tile.topLeft() +
                                                          (QPointF(place.x, place.y) * tile.width()).toPoint());
    };
    CHECK(colourIn(kInSpot) == qRgb(40, 40, 210));
    trigger("Support");
    CHECK(qRed(colourIn(kInSpot)) > 150);  // orange
    CHECK(colourIn({.3, .7}) == qRgb(210, 40, 40));
}

TEST_CASE_METHOD(ViewerDriver, "a rejected thumbnail keeps its colours") {
    open(spec);
    QTest::keyClick(&find("reject"), Qt::Key_End);
    click("group Rejected");
    settle();
    REQUIRE_FALSE(shownRows().empty());
    auto& gallery = find<ui::Gallery>("gallery");
    CHECK(gallery.viewport()->grab().toImage().pixel(gallery.tileArea(0).center()) == qRgb(210, 40, 40));
}

TEST_CASE_METHOD(ViewerDriver, "an image that changes on disk is noticed, and the model can run again") {
    look();
    choose("overlay", "Verdict");
    const fs::path file = folder / "data/red/blue-spot.ppm";
    const auto before = fs::last_write_time(file);
    writePlainImage(file, {40, 210, 40});
    fs::last_write_time(file, before + std::chrono::seconds(5));
    waitUntil([&] { return find("errorMessage").isVisible(); });
    settle();
    CHECK_THAT(textOf("errorMessage"), Contains("has changed on disk"));
    CHECK(ClassSet(workspace.overlays.shown()->beliefs->decidedAt(0)) == ClassSet{1});
    choose("overlay", "No overlay");
    CHECK(colourAt({.3, .7}) == qRgb(40, 210, 40));
    click("runAgain");
    settle();
    CHECK(pageId() == "inspect");
    CHECK(textOf("headline") == "green");
}

TEST_CASE_METHOD(ViewerDriver, "images with no model have a map and the viewer") {
    spec = colourSpec(folder, 10);
    spec.classes.clear();
    spec.isBackbone = true;
    spec.takesLabelsFromFolders = false;
    open(spec);
    clickTab("bare-map");
    auto& plot = find<ui::MapPlot>("mapPlot");
    REQUIRE(plot.thumbnails().size() >= 3);
    const auto [row, area] = plot.thumbnails().front();
    QTest::mouseClick(&plot, Qt::LeftButton, {}, area.center().toPoint());
    QTest::mouseDClick(&plot, Qt::LeftButton, {}, area.center().toPoint());
    settle();
    CHECK(pageId() == "bare-inspect");
    CHECK(canvas().image()->pixels == workspace.session.study()->image(row).load().pixels);
    key(Qt::Key_Escape);
    CHECK(pageId() == "bare-map");
}

}  // namespace beliefscope::test
