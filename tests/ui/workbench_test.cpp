#include "core/analysis/goal.h"
#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/plots/chart_plot.h"
#include "ui/shell/model_menu.h"
#include "ui/train/train_dialog.h"

namespace beliefscope::test {

TEST_CASE_METHOD(WindowDriver, "each plot of Evaluate leads to its samples, and stays as it was") {
    const TemporaryFolder folder;
    open(Project{.spec = cloudSpec(folder), .settings = {.passClasses = {"0"}}});
    auto& plot = find<ui::ChartPlot>("chart");
    for (const ChartKind& kind : chartCatalogue()) {
        if (kind.isSweep || kind.movesPassThreshold) continue;
        CAPTURE(kind.name);
        clickTab("evaluate");
        choose("plotKind", QString::fromStdString(kind.title));
        CHECK_THAT(textOf("evaluated"), Contains("400 samples"));
        const ChartSpot spot =
            std::ranges::max(plot.chart().spots, {}, [](const ChartSpot& one) { return one.rows.size(); });
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.areaOf(spot.area).center().toPoint());
        settle();
        REQUIRE(find("gallery").isVisible());
        CHECK(std::ranges::is_permutation(shownRows(), spot.rows));
    }
}

TEST_CASE_METHOD(WindowDriver, "the wheel over a plot or a list is left to scroll the pane") {
    const TemporaryFolder folder;
    open(cloudSpec(folder));
    clickTab("evaluate");
    for (const char* name : {"rejectPlot", "plotKind", "goalKind", "method"}) {
        QWheelEvent turn({5, 5}, {}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&find(name), &turn);
        CHECK_FALSE(turn.isAccepted());
    }
    CHECK(find("rejectPlot").isVisible());
    CHECK(workspace.session.settings() == Settings());
}

TEST_CASE_METHOD(WindowDriver, "a sweep's value is used when it is picked") {
    const TemporaryFolder folder;
    open(colourSpec(folder));
    auto& plot = find<ui::ChartPlot>("chart");
    const auto pickSecond = [&](const QString& title) {
        clickTab("evaluate");
        choose("plotKind", title);
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Return}) QTest::keyClick(&plot, key);
        settle();
        CHECK(find("gallery").isVisible());
    };
    pickSecond("Sweep over q");
    CHECK(analysis().run->parameters == ParameterValues{{"q", .025}});
    pickSecond("Sweep over the attack");
    CHECK(analysis().study->attack == 1. / 255);
    CHECK_THAT(textOf("facts"), Contains("Under attack"));
    trigger("End the attack");
    CHECK(analysis().study->attack == 0);
}

TEST_CASE_METHOD(WindowDriver, "methods that run the network again wait to be asked for") {
    const TemporaryFolder folder;
    open(colourSpec(folder));
    clickTab("evaluate");
    CHECK_THAT(textOf("leftOut"), Contains("network again: ODIN, MC dropout") && Contains("Ensemble"));
    CHECK_THAT(textOf("verdict"), Contains("is best at setting its errors aside"));
    click("runSlow");
    settle();
    CHECK(find<QTableWidget>("methodTable").rowCount() == 21);
    window.findChild<ui::ModelMenu*>()->addModels({fixture("models/scripted.pt")});
    settle();
    choose("method", "Ensemble");
    CHECK(analysis().method().name == "ensemble");
}

TEST_CASE_METHOD(WindowDriver, "a goal sets the threshold, which a saved fit and a report keep") {
    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder);
    writeSavedOutputs(spec.data, drawClouds({.separation = 2, .seed = 1}));
    writeSavedOutputs(spec.reference, drawClouds({.samples = 2000, .separation = 2, .seed = 2}));
    open(spec);
    clickTab("evaluate");
    choose("goalKind", "True class");
    CHECK(analysis().settings.rule == "lac");
    CHECK_THAT(textOf("goalOutcome"), Contains("99% of the time"));
    choose("goalKind", "Errors");
    find<QDoubleSpinBox>("goalPercent").setValue(5);
    settle();
    CHECK_THAT(textOf("goalOutcome"), Contains("at most 5% of the accepted"));
    const std::size_t rejected = workspace.session.rejectPoint().rejected;
    REQUIRE(rejected > 0);
    CHECK_THAT(textOf("outcome"), Contains(std::to_string(rejected) + " most uncertain"));

    auto& menu = *window.findChild<ui::ModelMenu*>();
    answerWithFile(folder / "fit.npz");
    trigger("Save the fit and threshold…");
    answerWithFile(folder / "report.html");
    trigger("Write a report…");
    settle();
    CHECK_THAT(readFile(folder / "report.html"), Contains(goalsOf(analysis()).at(0).promise));
    open(StudySpec{.data = spec.data});
    menu.useFit(folder / "fit.npz");
    settle();
    CHECK(textOf("group Rejected") == "Rejected " + std::to_string(rejected));
}

TEST_CASE_METHOD(WindowDriver, "the training dialog draws its curves, cancels, and opens an opinion") {
    const TemporaryFolder folder;
    trigger("Train a model…");
    auto& dialog = find<ui::TrainDialog>("trainDialog");
    type("trainData", fs::absolute("resources/tables/iris.csv"));
    type("trainOut", folder / "iris.pt");
    choose("trainLoss", "SLUE");
    find<QSpinBox>("trainEpochs").setValue(10000);
    click("confirmTraining");
    waitUntil([&] { return !find<ui::ChartPlot>("trainLossPlot").chart().series.empty(); });
    click("cancelTraining");
    CHECK_THAT(textOf("trainMessage"), Contains("Nothing was written"));
    CHECK_FALSE(fs::exists(folder / "iris.pt"));

    find<QSpinBox>("trainEpochs").setValue(20);
    click("confirmTraining");
    waitUntil([&] { return !dialog.isBusy(); });
    const Chart& rates = find<ui::ChartPlot>("trainBaseRatePlot").chart();
    REQUIRE(rates.series.size() == 3);
    CHECK(rates.series[0].points.size() == 20);
    click("openTrained");
    settle();
    CHECK(analysis().method().name == "slue");
    CHECK(find("opinion").isVisible());
    workspace.selection.setPinned(0);
    workspace.selection.select(1);
    CHECK_THAT(textOf("opinionFigures"), Contains("Cumulative: setosa") && Contains("Averaging: setosa"));
}

}  // namespace beliefscope::test
