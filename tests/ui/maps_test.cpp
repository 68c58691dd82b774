#include <QClipboard>
#include <QMenu>
#include <set>

#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/map/map_colours.h"
#include "ui/map/map_figure.h"
#include "ui/plots/belief_bars.h"
#include "ui/plots/figure_file.h"
#include "ui/views/gallery.h"

namespace beliefscope::test {
namespace {

class MapDriver : public WindowDriver {
public:
    ui::MapPlot& plot() { return find<ui::MapPlot>("mapPlot"); }
    const MapLayout& layout() { return *plot().map()->layout; }
    QPoint pixelOf(std::size_t row) { return plot().frame().pixelOf(layout(), row).toPoint(); }

    void openMap(const StudySpec& spec) {
        open(spec);
        clickTab("map");
        click("mapOptions");
        settle();
    }

    void zoomIn(int times) {
        for (int i = 0; i < times; ++i) QTest::keyClick(&plot(), Qt::Key_Plus);
        settle();
    }

    TemporaryFolder folder;
};

}  // namespace

TEST_CASE_METHOD(MapDriver, "an exact map's colour at a point is the decision for that point") {
    openMap({.demo = "four-class"});
    choose("mapSpace", GENERATE("Input", "Feature"));
    choose("mapSamples", "No dots");
    click("contours");
    zoomIn(GENERATE(0, 4));
    const QImage picture = plot().grab().toImage();
    const ui::MapColours colours(4);
    std::set<std::size_t> sizesSeen;
    std::size_t agreeing = 0;
    std::size_t looked = 0;
    // The decisions are those that the samples got through LibTorch.
    for (const std::size_t row : analysis().study->data().rows()) {
        if (!plot().frame().area.adjusted(2, 2, -2, -2).contains(pixelOf(row))) continue;
        const auto underName = [&](const auto& centre) {
            return (plot().frame().pixelOf(*centre) - pixelOf(row)).manhattanLength() < 60;
        };
        if (std::ranges::any_of(layout().classCentres, underName) || row == workspace.selection.current()) continue;
        const ClassSet decided(analysis().decisions.set(row));
        std::vector<QRgb> allowed = colours.stripesOf(decided);
        if (decided.size() == 2 || decided.size() == 3) allowed.push_back(ui::theme().panel.rgb());  // the seams
        if (decided.empty()) allowed.push_back(ui::theme().grip.rgb());                              // the dots
        ++looked;
        if (std::ranges::count(allowed, picture.pixel(pixelOf(row))) == 0) continue;
        ++agreeing;
        sizesSeen.insert(decided.size());
    }
    REQUIRE(looked > 100);
    CHECK(agreeing >= looked * 96 / 100);  // the rest lie within a pixel of a border
    CHECK(sizesSeen.size() >= 3);
}

TEST_CASE_METHOD(MapDriver, "a zoom brings a coarse field of what is in view, then finer ones") {
    openMap({.demo = "four-class"});
    const double width = plot().view().width();
    std::vector<int> sides;
    QObject::connect(plot().findChild<ui::FieldFeed*>(), &ui::FieldFeed::arrived,
                     [&] { sides.push_back(plot().field()->grid.side); });
    zoomIn(1);
    CHECK(plot().view().width() == near(.8 * width));
    CHECK(plot().field()->grid.bounds == plot().view());
    CHECK(sides == std::vector{96, 288, 640});

    const Point centre = plot().view().centre();
    drag(plot(), {{200, 200}, {260, 200}});
    CHECK(plot().view().centre().x < centre.x);
    CHECK(plot().field()->grid.bounds == plot().view());
    choose("method", "PCMO");
    CHECK(plot().view().width() == near(.8 * width));
    click("resetZoom");
    CHECK(plot().view().width() == near(width));
}

TEST_CASE_METHOD(MapDriver, "hovering over the four-class map shows the beliefs at that point") {
    openMap({.demo = "four-class"});
    const std::string selected = textOf("origin");
    choose("mapSamples", "No dots");
    movePointer(plot(), plot().frame().pixelOf({4, 0}).toPoint());
    CHECK_THAT(textOf("origin"), Catch::Matches(R"(at (3\.9|4\.0)\d, -?0\.0\d)"));
    const Explanation& shown = find<ui::BeliefBars>("beliefBars").explanation();
    CHECK(shown.sets.size() == 5);
    CHECK(shown.classes.at(0).classIndex == 2);  // the class whose centre this is

    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(&plot(), &leave);
    CHECK(textOf("origin") == selected);

    choose("mapSpace", "Feature space");
    choose("method", "Calibrated");
    CHECK(layout().choice.space == MapSpace::Feature);
    CHECK(plot().map()->analysis->method().name == "calibrated");
    const auto study = analysis().study;
    choose("loss", "Contrastive");
    CHECK(allOf(layout().study->outputs().features) != allOf(study->outputs().features));
    CHECK(layout().choice.space == MapSpace::Feature);
    CHECK(analysis().method().name == "calibrated");
}

TEST_CASE_METHOD(MapDriver, "PCA stands in until the learned map is ready, which then trains only once") {
    open(cloudSpec(folder));
    window.pages().turnTo("map");
    waitUntil([&] { return plot().map() != nullptr; });
    CHECK(layout().choice.space == MapSpace::Pca);
    CHECK_THAT(textOf("caption"), Contains("PCA") && Contains("unseen samples") && Contains("being learned"));
    settle();
    const auto learned = plot().map()->layout;
    CHECK(learned->choice.space == MapSpace::Learned);
    CHECK_THAT(textOf("caption"), Contains("Learned map") && Contains("unseen samples"));
    choose("method", "PCMO");
    choose("mapSpace", "PCA");
    choose("mapSpace", "Learned");
    CHECK(plot().map()->layout == learned);

    const Rows& rows = shownRows();
    const auto rightmost =
        std::ranges::max_element(rows, {}, [&](std::size_t row) { return learned->positions(row, 0); });
    movePointer(plot(), pixelOf(*rightmost) + QPoint(8, 0));
    CHECK(workspace.selection.subject().value().nearest == plot().nearestSample(pixelOf(*rightmost) + QPoint(8, 0)));
    CHECK_THAT(textOf("origin"), Contains("Nearest"));
    choose("mapSpace", "PCA");
    const auto outermost =
        std::ranges::max_element(rows, {}, [&](std::size_t row) { return layout().positions(row, 0); });
    QTest::mouseClick(&plot(), Qt::LeftButton, {}, pixelOf(*outermost));
    CHECK(workspace.selection.current() == *outermost);
    clickTab("images");
    auto& gallery = find<ui::Gallery>("gallery");
    CHECK(gallery.viewport()->rect().contains(gallery.tileArea(outermost - rows.begin())));
}

TEST_CASE_METHOD(MapDriver, "cancelling the learned map leaves PCA") {
    open(cloudSpec(folder));
    window.pages().turnTo("map");
    waitUntil([&] { return plot().map() != nullptr; });
    workspace.session.cancel();
    settle();
    CHECK(find<QComboBox>("mapSpace").currentText() == "PCA");
    CHECK_THAT(textOf("caption"), !Contains("being learned"));
}

TEST_CASE_METHOD(MapDriver, "a lasso selects in every view") {
    openMap({.demo = "four-class"});
    const ui::MapFrame frame = plot().frame();
    std::vector<QPoint> corners;
    for (const Point corner : {Point{2, 2}, {6, 2}, {6, 6}, {2, 6}}) corners.push_back(frame.pixelOf(corner).toPoint());
    const Bounds box{frame.pointAt(corners[0]), frame.pointAt(corners[2])};
    Rows inside = analysis().study->data().rows();
    std::erase_if(inside, [&](std::size_t row) {
        return !Grid{box, 1}.cellAt(pointOf(analysis().study->points(), row));
    });
    const Bounds view = plot().view();
    const bool usesButton = GENERATE(false, true);
    if (usesButton) click("lasso");
    drag(plot(), corners, usesButton ? Qt::NoModifier : Qt::ShiftModifier);

    Rows selected = workspace.selection.selected();
    std::ranges::sort(selected);
    CHECK(selected == inside);
    CHECK(plot().view() == view);
    clickTab("evaluate");
    CHECK(rowsToEvaluate(analysis(), workspace.selection.filter()) == inside);
    clickTab("images");
    CHECK(shownRows().size() == inside.size());
    click("lassoed");
    CHECK(shownRows().size() == 800);
}

TEST_CASE_METHOD(MapDriver, "two methods stand side by side on linked axes") {
    openMap({.demo = "four-class"});
    choose("compare", "Beside Max softmax");
    auto& second = find<ui::MapPlot>("comparedPlot");
    REQUIRE(second.isVisible());
    CHECK(second.map()->analysis->method().name == "msp");
    CHECK(second.map()->layout == plot().map()->layout);
    zoomIn(2);
    CHECK(second.view() == plot().view());
    drag(second, {{150, 200}, {190, 150}});
    CHECK(plot().field()->grid.bounds == second.view());
    movePointer(second, {100, 100});
    CHECK_THAT(textOf("sentence"), Contains("softmax"));

    ui::saveFigure(window.pages().current().view->figure(), folder / "both.svg");
    CHECK_THAT(readFile(folder / "both.svg"), Contains("Max softmax") && Contains("input x₁") && Contains("Exact map"));
    choose("compare", "One method");
    CHECK_FALSE(second.isVisible());
}

TEST_CASE_METHOD(MapDriver, "any layer can be chosen") {
    openMap({.demo = "four-class"});
    choose("layer", "Possibility");
    choose("layerClass", "class 3");
    const auto valueAt = [&](Point point) {
        return plot().field()->values.at(plot().field()->grid.cellAt(point).value());
    };
    CHECK(valueAt({4, 0}) > .9);
    CHECK(valueAt({0, 4}) < valueAt({4, 0}) - .3);  // Class 2's centre.
    choose("layer", "Mass");
    CHECK(plot().map()->layer == MapLayer{MapLayer::Kind::Mass});
    tick("layerSet", {"class 1", "class 3"});
    CHECK(plot().map()->layer.classes == ClassSet{0, 2});
    choose("layer", "Max softmax");
    CHECK(valueAt({2, 2}) > valueAt({4, 0}));
}

TEST_CASE_METHOD(MapDriver, "the map has one row of controls until more are asked for") {
    open(StudySpec{.demo = "four-class"});
    clickTab("map");
    CHECK(plot().mapTo(&window, QPoint()).y() - find("mapSpace").mapTo(&window, QPoint()).y() < 50);
    click("mapFilter");
    click("group Sure");
    click("mapFilter");
    CHECK_FALSE(find("group Sure").isVisible());
    CHECK_THAT(textOf("mapNarrowed"), Contains("Only " + std::to_string(shownRows().size())));
    click("mapNarrowed");
    CHECK(shownRows().size() == 800);
}

TEST_CASE_METHOD(MapDriver, "with many classes the map opens on all samples, and those on screen differ in colour") {
    openMap(cloudSpec(folder, 40));
    CHECK(layout().choice == MapChoice{MapSpace::Neighbours});
    CHECK_THAT(textOf("caption"), Contains("weights") && Contains("same group"));
    const auto requireColoursApart = [&] {
        std::vector<int> shown = plot().colours().named();
        for (const ClassRow& row : find<ui::BeliefBars>("beliefBars").explanation().classes)
            shown.push_back(row.classIndex);
        std::set<QRgb> colours;
        for (const int k : shown) colours.insert(ui::theme().classColour(k).rgb());
        REQUIRE(colours.size() == std::set(shown.begin(), shown.end()).size());
    };
    for (std::size_t place = 0; place < 40; ++place) {
        workspace.selection.select(shownRows()[place]);
        requireColoursApart();
    }
    plot().frameView(12, pointOf(layout().positions, shownRows().back()));
    settle();
    CHECK_THAT(textOf("caption"), Contains("same top class"));
    requireColoursApart();

    tick("mapClasses", {"1", "13", "25"});
    CHECK(layout().choice.classes == std::vector{1, 13, 25});
    requireColoursApart();
    CHECK(plot().colours().colourOf(13) == ui::theme().classColour(13));
}

TEST_CASE_METHOD(MapDriver, "thumbnails on the map of neighbours never overlap, and fill in with the zoom") {
    openMap(colourSpec(folder, 200));
    choose("mapSpace", "Neighbours");
    const auto shareWithThumbnail = [&] {
        plot().grab();
        for (const auto& [row, area] : plot().thumbnails()) {
            REQUIRE(std::ranges::count_if(plot().thumbnails(), [&, &area = area](const auto& other) {
                        return other.second.intersects(area);
                    }) == 1);
        }
        return static_cast<double>(plot().thumbnails().size()) /
               static_cast<double>(std::ranges::count_if(shownRows(), [&](std::size_t row) {
                   return plot().view().contains(pointOf(layout().positions, row));
               }));
    };
    const double fromAfar = shareWithThumbnail();
    CHECK(fromAfar > 0);
    plot().frameView(16, pointOf(layout().positions, 0));
    settle();
    CHECK(shareWithThumbnail() > 3 * fromAfar);
}

TEST_CASE_METHOD(MapDriver, "a slice goes through three samples that are clicked") {
    openMap(cloudSpec(folder));
    choose("mapSpace", "Slice: 3");
    CHECK_THAT(textOf("errorMessage"), Contains("Select three"));
    CHECK(find<QComboBox>("mapSpace").currentText() == "Learned map");
    clickTab("images");
    clickTile(0);
    for (const std::size_t place : {1, 2}) clickTile(place, Qt::ControlModifier);
    clickTab("map");
    choose("mapSpace", "Slice: 3");
    CHECK(layout().choice.through == Rows(shownRows().begin(), shownRows().begin() + 3));
}

TEST_CASE_METHOD(MapDriver, "zoomed in, samples are their images; and a new image is placed without refitting") {
    window.resize(1280, 761);  // in a smaller map, a neighbour's thumbnail takes the first image's place
    openMap(colourSpec(folder, 12));
    const Matrix<float> before = layout().positions;
    const auto pixelsLikeFirstImage = [&] {
        const std::vector<std::uint8_t> own = analysis().study->image(0).load().pixels;
        const QImage shown = plot().grab().toImage().convertToFormat(QImage::Format_RGB32);
        const auto* first = reinterpret_cast<const QRgb*>(shown.constBits());
        return std::count(first, first + shown.width() * shown.height(), qRgb(own[0], own[1], own[2]));
    };
    CHECK(pixelsLikeFirstImage() == 0);
    plot().frameView(3, pointOf(before, 0));
    settle();
    CHECK(pixelsLikeFirstImage() > 100);

    writePlainImage(folder / "new.ppm", {250, 5, 5});
    drop({folder / "new.ppm"});
    settle();
    clickTab("map");
    CHECK(layout().has(36));
    CHECK(layout().positions.select(rowRange(0, 36)) == before);
}

TEST_CASE_METHOD(MapDriver, "a right click on any plot offers to copy it") {
    openMap({.demo = "four-class"});
    const auto copyOf = [&](const QString& name) {
        QWidget& part = find(name);
        for (auto* pane : window.findChildren<QScrollArea*>()) pane->ensureWidgetVisible(&part);
        QContextMenuEvent request(QContextMenuEvent::Mouse, {9, 9}, part.mapToGlobal(QPoint(9, 9)));
        QApplication::sendEvent(&part, &request);
        auto& menu = find<QMenu>("figureMenu");
        menu.actions().front()->trigger();
        delete &menu;
        return QApplication::clipboard()->image().size() / 2;
    };
    CHECK(copyOf("mapPlot") == window.pages().current().view->figure().size());
    CHECK(copyOf("beliefBars") == find("inspector").size());
    clickTab("evaluate");
    CHECK(copyOf("rejectPlot") == find("rejectPlot").size());
    trigger("Playground");
    for (const char* name : {"lossPlot", "bells", "staircase", "logits"}) CHECK(copyOf(name) == find(name).size());
    trigger("Copy picture");
    CHECK(QApplication::clipboard()->image().width() > 4 * find("inputSpace").width());
}

}  // namespace beliefscope::test
