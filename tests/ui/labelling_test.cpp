#include <QLineEdit>

#include "core/base/files.h"
#include "core/io/images/image_source.h"
#include "core/run/demos.h"
#include "core/run/open_study.h"
#include "tests/support/window_driver.h"
#include "ui/label/feature_map.h"
#include "ui/opening/backbone_dialog.h"
#include "ui/plots/chart_plot.h"
#include "ui/widgets/row_chart.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::test {
namespace {

class LabelDriver : public WindowDriver {
public:
    void key(Qt::Key pressed) {
        QApplication::setActiveWindow(&window);
        QTest::keyClick(window.focusWidget(), pressed);
        settle();
    }

    void typeLabel(const std::string& name) {
        QApplication::setActiveWindow(&window);
        emit workspace.selection.labelFieldWanted();
        QTest::keyClicks(window.focusWidget(), name.c_str());
        if (QWidget* popup = QApplication::activePopupWidget()) popup->hide();
        settle();  // offscreen, a popup takes the focus even after it has gone
        key(Qt::Key_Return);
    }

    /// Presses the class's key, or names the class if it is new.
    void give(const std::string& name) {
        const Words classes = workspace.marking.classes();
        const auto index = std::ranges::find(classes, name) - classes.begin();
        const std::size_t row = current();
        const std::size_t before = workspace.marking.byRow().size();
        index < std::ssize(classes) ? key(static_cast<Qt::Key>(Qt::Key_1 + index)) : typeLabel(name);
        REQUIRE(labelOf(row) == Words{name});
        REQUIRE(workspace.marking.byRow().size() == before + 1);
    }

    void startFrom(const fs::path& images, const fs::path& backbone) {
        click("bare-images");
        type("bareImages", images.string());
        if (!backbone.empty()) {
            choose("backboneChoice", "A model file");
            type("backboneFile", backbone.string());
        }
        CHECK_THAT(textOf("backboneCost"), Contains(backbone.empty() ? "88 MB" : "Nothing is downloaded"));
        click("confirmBackbone");
        waitUntil([this] { return !find<ui::BackboneDialog>("backboneDialog").isBusy(); });
        settle();
        REQUIRE(pageId() == "label");
    }

    const Study& study() const { return *workspace.session.study(); }
    std::size_t current() const { return workspace.selection.current().value(); }
    const Words& labelOf(std::size_t row) const { return workspace.marking.of(row).label.names; }
    /// The tests' files are named CLASS_NUMBER.
    std::string truthOf(std::size_t row) const { return study().id(row).substr(0, study().id(row).rfind('_')); }

    /// Returns the share of the hidden class's images in the folder "later" that get just that answer.
    double goTheWholeWay(const TemporaryFolder& folder, const fs::path& backbone, const std::string& hidden) {
        startFrom(folder / "bare", backbone);
        for (int label = 0; label < 60; ++label) give(truthOf(current()));
        CHECK_THAT(textOf("labelGuarantee"), Contains("more random samples"));
        click("labelRandom");
        while (study().labels.random.size() < 90) give(truthOf(current()));
        CHECK_FALSE(find("labelGuarantee").isVisible());
        CHECK(find<ui::ChartPlot>("learningCurve").chart().series.at(0).points.back().y > .9);

        answerWithFile(folder / "batch");
        trigger("Use the model on other images…");
        REQUIRE(study().title == "batch");
        REQUIRE(study().classCount() == 5);
        clickTab("batch");
        CHECK_THAT(textOf("whatIsNew"), Contains("probably new"));
        auto& grid = find<ui::SampleGrid>("batchSamples");
        int picked = 0;
        for (std::size_t place = 0; place < grid.rows().size(); ++place) {
            if (truthOf(grid.rows()[place]) != hidden) continue;
            QTest::mouseClick(grid.viewport(), Qt::LeftButton, picked++ > 0 ? Qt::ControlModifier : Qt::NoModifier,
                              grid.tileArea(place).center());
        }
        REQUIRE(std::ssize(workspace.selection.selected()) == picked);
        REQUIRE(picked >= 20);
        typeLabel(hidden);
        REQUIRE(study().classes().back() == hidden);
        clickTab("images");
        CHECK_THAT(textOf("unguaranteed"), Contains("no guarantee"));

        click("drawRandom");
        settle();
        CHECK_THAT(textOf("labelReason"), Contains("drawn at random"));

        answerWithFile(folder / "later");
        answer("Not now");
        trigger("Use the model on other images…");
        REQUIRE(study().title == "later");
        std::array<Count, 2> right;
        for (const std::size_t row : study().data().rows()) {
            const auto set = analysis().decisions.set(row);
            right.at(truthOf(row) == hidden ? 1 : 0)
                .add(set.size() == 1 && study().classes()[set.front()] == truthOf(row));
        }
        std::cout << "Named " << picked << ". Right: " << right[1].events << " of " << right[1].trials << " unseen "
                  << hidden << ", and " << right[0].events << " of " << right[0].trials << " others\n";
        CHECK(right[0].share() > .85);
        return right[1].share();
    }
};

/// Shares out the 150 images of a class.
std::string folderFor(int index, bool isHidden) {
    if (isHidden) return index < 60 ? "batch/" : "later/";
    return index < 100 ? "bare/" : index < 130 ? "batch/" : "later/";
}

StudySpec bareColours(const TemporaryFolder& folder) {
    StudySpec spec = colourSpec(folder, 10);
    spec.classes.clear();
    spec.isBackbone = true;
    spec.takesLabelsFromFolders = false;
    return spec;
}

}  // namespace

TEST_CASE_METHOD(LabelDriver, "from a bare folder of steel to a model that learns a sixth class", "[.steel]") {
    const fs::path steel = thirdPartyData() / "inspection/steel";
    const TemporaryFolder folder;
    for (const auto& ofClass : fs::directory_iterator(steel)) {
        const bool isHidden = ofClass.path().filename() == "scratches";
        // Neighbouring numbers are alike, such as in the direction of a scratch, so the files are dealt out at random.
        std::vector<fs::path> files(fs::directory_iterator(ofClass), {});
        std::ranges::sort(files);
        std::shuffle(files.begin(), files.end(), std::mt19937_64(0));
        int index = 0;
        for (const fs::path& file : files)
            fs::copy_file(file, folder / (folderFor(index++, isHidden) + file.filename().string()));
    }
    CHECK(goTheWholeWay(folder, {}, "scratches") >= .9);
}

TEST_CASE_METHOD(LabelDriver, "with no network, a model file of one's own serves as the backbone") {
    const TemporaryFolder folder;
    const StudyPlan plan = planOfFashion();
    std::map<std::string, int> counts;
    for (const SetSource* set : {&plan.data(), &plan.sets[2]}) {
        for (std::size_t i = 0; i < set->ids.size(); ++i) {
            const std::string& name = set->labelNames[i];
            const int index = counts[name]++;
            if (index >= 150 || name == "shirt" || name == "pullover" || name == "T-shirt") continue;
            const std::string file = folderFor(index, name == "bag") + name + '_' + std::to_string(index);
            writeFile(folder / (file + ".png"), encodePng(*set->images[i].pixels));
        }
    }
    fs::copy_file(plan.model, folder / "own/model.pt");
    writeFile(folder / "own/model.json", R"({"size": 28, "mean": 0.286, "std": 0.353})");
    // This small network has never seen a bag, so its features set only most of them apart.
    CHECK(goTheWholeWay(folder, folder / "own/model.pt", "bag") > .5);
}

TEST_CASE_METHOD(LabelDriver, "one key labels a sample and moves on, and undo comes back to it") {
    const TemporaryFolder folder;
    open(bareColours(folder));
    CHECK(workspace.session.analysis() == nullptr);
    const std::size_t first = current();
    typeLabel("one");
    const std::size_t second = current();
    typeLabel("two");
    CHECK(labelOf(first) == Words{"one"});
    CHECK(labelOf(second) == Words{"two"});
    for (const char* name : {"one", "two"}) give(name);
    REQUIRE(analysis().study->classes() == Words{"one", "two"});

    const std::size_t row = current();
    const std::string answer = study().classes()[analysis().topClass(row)];
    CHECK_THAT(textOf("labelPrompt"), Contains(answer));
    tag("odd");
    CHECK(labelOf(row).empty());
    key(Qt::Key_Backspace);
    using Keys = std::vector<Qt::Key>;
    for (const auto& [keys, names] :
         std::vector<std::pair<Keys, Words>>{{{Qt::Key_Space}, {answer}},
                                             {{Qt::Key_X}, {kOutOfDomainLabel}},
                                             {{Qt::Key_S}, {}},
                                             {{Qt::Key_O, Qt::Key_2, Qt::Key_1, Qt::Key_Return}, {"one", "two"}}}) {
        for (const Qt::Key pressed : keys) key(pressed);
        CHECK(labelOf(row) == names);
        CHECK(current() != row);
        key(Qt::Key_Backspace);
        CHECK(current() == row);
        CHECK(workspace.marking.of(row).empty());
    }
}

TEST_CASE_METHOD(LabelDriver,
                 "a cloud of the map or a cluster is labelled at once, and classes are renamed and merged") {
    const TemporaryFolder folder;
    open(bareColours(folder));
    auto& map = find<ui::FeatureMap>("featureMap");
    const QPoint centre = map.pixelOf(0).toPoint();
    drag(map, {centre + QPoint(-70, -70), centre + QPoint(70, -70), centre + QPoint(70, 70), centre + QPoint(-70, 70)});
    REQUIRE(workspace.selection.selected() == rowRange(0, 10));
    typeLabel("cold");
    CHECK(labelOf(9) == Words{"cold"});

    clickTab("cluster");
    auto& groups = find<ui::RowChart>("clusterGroups");
    emit groups.activated(0);
    const Rows members = workspace.selection.selected();
    REQUIRE(members.size() >= 10);
    typeLabel("warm");
    CHECK(std::ranges::all_of(members, [this](std::size_t row) { return labelOf(row) == Words{"warm"}; }));

    clickTab("label");
    click("renameClass");
    type("className", "WARM");
    click("confirmClass");
    CHECK_THAT(textOf("classProblem"), Contains("already"));
    type("className", "icy");
    click("confirmClass");
    settle();
    CHECK(study().classes() == Words{"icy", "warm"});
    click("mergeClasses");
    click("confirmClass");
    settle();
    CHECK(study().classes() == Words{"warm"});
    CHECK(workspace.session.analysis() == nullptr);
}

TEST_CASE("labels, classes and their history come back after a window is lost") {
    const TemporaryFolder folder;
    const StudySpec spec = bareColours(folder);
    Marks marks;
    {
        LabelDriver lost;
        lost.open(spec);
        for (const char* name : {"one", "two", "one", "two"}) lost.give(name);
        lost.workspace.marking.renameClass("one", "first");
        marks = lost.workspace.marking.marks();
    }
    LabelDriver next;
    next.open(spec);
    CHECK(next.workspace.marking.marks() == marks);
    CHECK(next.analysis().study->classes() == Words{"first", "two"});
    next.key(Qt::Key_Backspace);
    CHECK(next.study().classes() == Words{"one", "two"});
    for (int step = 0; step < 4; ++step) next.key(Qt::Key_Backspace);
    CHECK(next.workspace.marking.marks().empty());
}

TEST_CASE_METHOD(LabelDriver, "a corrected label counts in the window, until the labels are shown as given") {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "data.npz",
                      {outputsOf({{4, 0}, {3, 0}, {0, 4}, {0, 3}}), {0, 1, 1, 1}, {}, {"good", "bent"}});
    open(Project{.spec = {.data = folder / "data.npz"}, .settings = {.method = "msp"}});
    click("group Wrong");
    REQUIRE(shownRows() == Rows{1});
    typeLabel("good");
    CHECK(shownRows().empty());
    CHECK(analysis().evaluation.accuracy == 1);
    click("givenLabels");
    settle();
    CHECK(shownRows() == Rows{1});
    CHECK(analysis().evaluation.accuracy == .75);
}

TEST_CASE_METHOD(LabelDriver, "the gallery is sorted by likeness to the selection") {
    const TemporaryFolder folder;
    open(colourSpec(folder));
    const std::size_t row = study().sampleNamed("green/2.ppm");
    workspace.selection.select(row);
    trigger("More like this");
    CHECK(shownRows().front() == row);
    for (const std::size_t other : std::span(shownRows()).first(4)) CHECK(study().id(other).starts_with("green/"));
    click("likeOrder");
    CHECK(workspace.selection.filter().like.empty());
}

TEST_CASE_METHOD(LabelDriver, "a saved model opens with the fit beside it, and can be a backbone and back") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 20);
    spec.isBackbone = true;
    open(spec);
    answerWithFile(folder / "out/mine.pt");
    trigger("Save the model and its fit…");
    writeColourFolders(folder / "later", 5, 1);
    trigger("Open a model and images…");
    click("clearOpen");
    type("modelPath", (folder / "out/mine.pt").string());
    type("dataPath", (folder / "later").string());
    CHECK_THAT(textOf("referenceNote"), Contains("beside this model"));
    click("confirmOpen");
    settle();
    REQUIRE(study().savedFit() != nullptr);

    clickTab("label");
    answer("OK");
    click("useAsBackbone");
    settle();
    CHECK(study().model().isBackbone);
    click("useAsBackbone");
    settle();
    CHECK(study().savedFit() != nullptr);
}

}  // namespace beliefscope::test
