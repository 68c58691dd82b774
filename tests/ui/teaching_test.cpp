#include <QLabel>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>

#include "core/base/files.h"
#include "core/methods/catalogue.h"
#include "tests/support/window_driver.h"
#include "ui/teach/loss_plot.h"
#include "ui/teach/playground_page.h"
#include "ui/teach/spaces_figure.h"

namespace beliefscope::test {
namespace {

class PlaygroundDriver : public WindowDriver {
public:
    ui::Playground& playground() { return view<ui::PlaygroundPage>("playground").playground(); }
    ui::MapPlot& input() { return find<ui::MapPlot>("inputSpace"); }
    QPoint pixelOf(Point point) { return input().frame().pixelOf(point).toPoint(); }
    std::string wordsOf(const QString& name) { return find(name).accessibleDescription().toStdString(); }

    void enter() {
        click("playground");
        settle();
    }

    void set(const QString& name, int value) {
        find<QSpinBox>(name).setValue(value);
        settle();
    }

    void requireShown(const Scene& scene) {
        INFO(find<QLabel>("errorMessage").text().toStdString());
        REQUIRE_FALSE(find("errorMessage").isVisible());
        if (scene.page == Scene::Page::Calculator) {
            REQUIRE(find("combined").isVisible());
        } else if (scene.page == Scene::Page::Fuse || scene.page == Scene::Page::Cluster) {
            CHECK(window.pages().current().view->problem().isEmpty());
            CHECK(find(scene.page == Scene::Page::Fuse ? "fusedBars" : "clusterBars").isVisible());
        } else if (scene.page == Scene::Page::Playground) {
            REQUIRE(input().isVisible());
            CHECK(playground().snapshot().step == scene.steps);
            CHECK(playground().network() == scene.network);
            CHECK(input().map()->analysis->settings == scene.settings);
            CHECK(input().map()->layer == parseLayer(scene.map.layer, playground().points().classes));
            CHECK(input().field()->grid.bounds == input().view());
            CHECK(input().frame().area.contains(pixelOf(playground().probe())));
        } else if (scene.tab == "label") {
            CHECK(pageId() == "label");
            CHECK_THAT(textOf("labelReason"), Contains("suggested"));
        } else {
            REQUIRE(window.pages().current().needs == ui::Page::Needs::Analysis);
            CHECK(pageId() == scene.tab);
            CHECK(analysis().settings == scene.settings);
            CHECK(workspace.selection.filter().group == scene.group);
            CHECK(workspace.session.rejectShare() == scene.rejectShare);
            CHECK(std::ranges::count(shownRows(), workspace.selection.current()) == 1);
        }
    }

    /// The playground's answer, as a lesson's step leaves it.
    std::size_t sizeOfAnswer(const std::string& lesson, std::size_t step) {
        window.lessonBar().open(findLesson(lesson), step - 1);
        settle();
        return playground().working().value().decided.size();
    }
};

}  // namespace

TEST_CASE_METHOD(PlaygroundDriver, "the playground plays, pauses, steps and resets") {
    enter();
    CHECK_THAT(textOf("progress"), Contains("Step 400") && Contains("on test points"));
    click("resetTraining");
    settle();
    CHECK(playground().snapshot().step == 0);
    click("stepOnce");
    settle();
    CHECK(playground().snapshot().step == 1);

    click("play");
    waitUntil([&] { return playground().snapshot().step > 20; });
    auto& features = find<ui::MapPlot>("featureSpace");
    CHECK(input().field()->grid.side == 256);
    CHECK(features.field() == playground().snapshot().fields[1]);
    CHECK(features.map()->analysis == input().map()->analysis);
    CHECK(find<ui::LossPlot>("lossPlot").graph(0)->dataCount() == playground().snapshot().step);
    click("play");
    settle();
    CHECK(input().field()->grid.side > 256);

    click("play");
    clickTab("start");
    CHECK_FALSE(playground().isPlaying());
    CHECK(find("startPage").isVisible());
}

TEST_CASE_METHOD(PlaygroundDriver, "the data, the network and the method are all the user's to choose") {
    enter();
    choose("layer", "Logit");
    choose("layerClass", "class 4");
    choose("dataset", "Spirals");
    set("playClasses", 10);
    set("playPoints", 20);
    set("layers", 1);
    set("width", 8);
    choose("playLoss", "Contrastive");
    const Study& study = *input().map()->analysis->study;
    CHECK(study.classCount() == 10);
    CHECK(study.data().size() == 200);
    CHECK(study.model().onPoints.value().network.cost() == 2 * 8 + 8 * 2 + 2 * 10);
    for (const Method& method : methodCatalogue()) {
        const auto& list = find<QComboBox>("play method");
        const bool isOffered =
            list.model()->index(list.findData(method.name.c_str()), 0).flags().testFlag(Qt::ItemIsEnabled);
        REQUIRE(isOffered == (!method.passes && !method.needs.evidence && !method.needs.prototypes));
        if (!isOffered) continue;
        choose("play method", QString::fromStdString(method.title));
        CHECK(&input().map()->analysis->method() == &method);
        CHECK_FALSE(wordsOf("workingOfMethod").empty());
    }
    choose("dataset", "Iris");
    choose("playAcross", "sepal width");
    CHECK(input().xAxis->label() == "sepal width");
    CHECK(playground().points().training.points(0, 0) == 3.5F);
}

TEST_CASE_METHOD(PlaygroundDriver, "points are painted, moved, erased and brought back") {
    enter();
    choose("dataset", "Blank");
    CHECK_THAT(textOf("progress"), Contains("Paint"));
    drag(input(), {pixelOf({-4, -3}), pixelOf({-4, 3})});
    choose("paintedClass", "class 2");
    QTest::mouseClick(&input(), Qt::LeftButton, {}, pixelOf({3, 0}));
    settle();
    const std::size_t painted = playground().points().size();
    CHECK(painted > 20);
    CHECK(std::ranges::count(playground().points().training.labels, 1) == 1);
    CHECK(input().map()->analysis->study->data().size() == painted);

    click("tool Move");
    drag(input(), {pixelOf({3, 0}), pixelOf({4, 2})});
    CHECK(playground().points().training.points(painted - 1, 1) == near(2, .1));
    click("tool Erase");
    drag(input(), {pixelOf({4, 2})});
    CHECK(playground().points().size() == painted - 1);
    click("undoPoints");
    CHECK(playground().points().size() == painted);

    set("playClasses", 4);
    set("playSeed", 1);
    CHECK(playground().points().size() == painted);
    choose("dataset", "Moons");
    click("undoPoints");
    settle();
    CHECK(playground().data().dataset == "blank");
    CHECK(playground().points().size() == painted);
}

TEST_CASE_METHOD(PlaygroundDriver, "the probe is dragged, and q is on a slider") {
    enter();
    drag(input(), {pixelOf(playground().probe()), pixelOf({4, 0})});
    CHECK(playground().probe().x == near(4, .1));
    CHECK(playground().working().value().staircase.front().classIndex == 2);
    CHECK_THAT(wordsOf("workingOfMethod"), Contains("class 3: (") && Contains(")/4 = "));
    CHECK_THAT(wordsOf("masses"), Contains("unknown: 1 − ") && Contains("Decision"));
    QTest::keyClick(&input(), Qt::Key_Up, Qt::ShiftModifier);
    CHECK(playground().probe().y > .05);

    QTest::mouseClick(&input(), Qt::LeftButton, {}, pixelOf({6, -1}));
    const double before = playground().working().value().staircase.front().possibility;
    auto& slider = find<QSlider>("q slider");
    slider.setValue(slider.maximum());
    settle();
    CHECK(input().map()->analysis->run->parameters.at("q") == near(.49));
    CHECK(playground().working().value().staircase.front().possibility < before);
}

TEST_CASE_METHOD(PlaygroundDriver, "an open table goes to the playground, and stays open") {
    const TemporaryFolder folder;
    writeFile(folder / "fruit.csv",
              "weight,width,kind\n150.5,7.1,apple\n160.5,7.4,apple\n10.5,2.1,grape\n12.5,2.2,grape\n");
    StudySpec spec{.data = folder / "fruit.csv"};
    spec.table.kind = TableKind::Attributes;
    open(spec);
    click("trainOnTable");
    settle();
    CHECK(input().xAxis->label() == "weight");
    CHECK_THAT(textOf("progress"), Contains("100% right"));
    clickTab("table");
    CHECK(find("tablePage").isVisible());
}

TEST_CASE_METHOD(PlaygroundDriver, "the calculator follows what is typed") {
    window.lessonBar().open(findLesson("zadeh"), 1);
    CHECK_THAT(wordsOf("combined"), Contains("b | 1.000 | 1.000 | 1.000 | 1.000") && Contains("0.0001"));
    CHECK_THAT(wordsOf("conflict"), Contains("0.980 ∅") && Contains("0.0001 b") && Contains("κ = 0.9999"));
    auto& second = find<QPlainTextEdit>("secondSource");
    second.setPlainText("c: 1");
    CHECK_THAT(wordsOf("combined"), Contains("contradict"));
    second.setPlainText("<b>c</b>: 1");
    CHECK_THAT(textOf("secondProblem"), Contains("\"<b>c</b>\" is not a class"));
    CHECK_FALSE(find("combined").isVisible());
    choose("secondReading", "Logits, by PCMO");
    second.setPlainText("7 0 0");
    CHECK_THAT(wordsOf("secondSheet"), Contains("a | 0.750 | 0.750 | 0.875 | 1.000"));
}

TEST_CASE_METHOD(PlaygroundDriver, "every step of every lesson sets up its views") {
    const fs::path file = GENERATE(from_range(bundledLessons()));
    const Lesson lesson = readLesson(file);
    click("lesson " + QString::fromStdString(lesson.title));
    for (const LessonStep& step : lesson.steps) {
        settle();
        INFO(lesson.name << ": " << step.title);
        CHECK(textOf("lessonTitle") == step.title);
        CHECK(textOf("lessonText") == step.text);
        requireShown(step.scene);
        CHECK(window.size() == QSize(1280, 720));
        click("lessonNext");
    }
    CHECK_FALSE(find("lessonBar").isVisible());
}

TEST_CASE_METHOD(PlaygroundDriver, "the last step of a lesson offers the next lesson") {
    const Lesson first = findLesson("softmax");
    click("lesson " + QString::fromStdString(first.title));
    for (std::size_t step = 1; step < first.steps.size(); ++step) {
        CHECK_FALSE(find("nextLesson").isVisible());
        click("lessonNext");
    }
    click("nextLesson");
    settle();
    CHECK_THAT(textOf("lessonPlace"), Contains(findLesson("belief-bars").title + " · 1 of"));
    CHECK_FALSE(lessonAfter(readLesson(bundledLessons().back())));
}

TEST_CASE_METHOD(PlaygroundDriver, "a lesson does not start if the user stays with unsaved work") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    choose("method", "PCMO");
    workspace.session.setSettings({.errorGoal = .1});
    answer("Cancel");
    trigger(QString::fromStdString(findLesson("belief-bars").title));
    CHECK_FALSE(find("lessonBar").isVisible());
    CHECK(workspace.session.spec().demo.empty());
}

TEST_CASE_METHOD(PlaygroundDriver, "what the lessons say of the probe is so") {
    CHECK(sizeOfAnswer("softmax", 3) == 1);
    CHECK(playground().working().value().explanation.classes.front().pignistic > .9999);
    CHECK(sizeOfAnswer("softmax", 4) == 0);
    CHECK(sizeOfAnswer("ambiguous-or-unknown", 1) == 2);
    CHECK(sizeOfAnswer("ambiguous-or-unknown", 2) == 0);
}

TEST_CASE_METHOD(PlaygroundDriver, "a teacher's lesson is dropped on the window") {
    const TemporaryFolder folder;
    writeFile(folder / "mine.lesson",
              "# <b>Mine</b>\n## One\n@data moons\n@steps 5\nWords.\n## Two\n@layer logit:cow\n");
    drop({folder / "mine.lesson"});
    settle();
    CHECK(textOf("lessonPlace") == "<b>Mine</b> · 1 of 2");
    CHECK(playground().data().dataset == "moons");
    click("lessonNext");
    settle();
    CHECK_THAT(textOf("errorMessage"), Contains("no class named \"cow\""));
    click("lessonBack");
    settle();
    CHECK_FALSE(find("errorMessage").isVisible());

    writeFile(folder / "bad.lesson", "# Bad\n## One\n@classes many\n");
    drop({folder / "bad.lesson"});
    CHECK_THAT(textOf("errorMessage"), Contains("line 3"));
    CHECK(textOf("lessonTitle") == "One");
}

TEST_CASE_METHOD(PlaygroundDriver, "presentation mode enlarges the type and hides the side panes") {
    open(StudySpec{.demo = "four-class"});
    const int height = find("caption").fontMetrics().height();
    trigger("Presentation mode");
    CHECK(find("caption").fontMetrics().height() > height * 1.2);
    CHECK_FALSE(find("method").isVisible());
    CHECK_FALSE(find("inspector").isVisible());
    trigger("Playground");
    CHECK_FALSE(find("dataset").isVisible());
    CHECK_FALSE(find("working").isVisible());
    trigger("Beliefs pane");
    CHECK(find("working").isVisible());
    trigger("Presentation mode");
    CHECK(find("dataset").isVisible());
    CHECK(find("caption").fontMetrics().height() == height);
}

}  // namespace beliefscope::test
