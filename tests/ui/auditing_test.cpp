#include "core/analysis/goal.h"
#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/plots/chart_plot.h"

namespace beliefscope::test {

TEST_CASE_METHOD(WindowDriver, "the threshold for passing is dragged, and the counts by class follow it") {
    open(StudySpec{.demo = "rare-defect"});
    clickTab("evaluate");
    choose("goalKind", "Defects that pass");
    CHECK(workspace.session.settings().passClasses == std::vector<std::string>{"good"});
    CHECK_THAT(textOf("goalOutcome"), Contains("at most 5% of defects") && Contains("new kind"));
    const double ofGoal = analysis().pass->threshold;

    auto& plot = find<ui::ChartPlot>("chart");
    const auto pixelAt = [&](double share) {
        return QPoint(qRound(plot.xAxis->coordToPixel(share)), plot.height() / 2);
    };
    drag(plot, {pixelAt(plot.chart().marker.value()), pixelAt(.1), pixelAt(.03)});
    settle();
    const PassCounts counts = passCountsOf(analysis());
    CHECK(counts.goodReviewed.share() == near(.03, .005));
    CHECK_THAT(textOf("goalOutcome"), Contains("Nothing is guaranteed"));
    const auto& cells = find<ui::ChartPlot>("passMatrix").chart().spots;
    CHECK(std::ranges::count(cells, counts.escapes.events, [](const ChartSpot& cell) { return cell.rows.size(); }) ==
          1);

    click("resetPassThreshold");
    settle();
    CHECK(analysis().pass->threshold == ofGoal);
    choose("goalKind", "No goal");
    CHECK(analysis().pass == nullptr);
    click("byClass");
    settle();
    CHECK_THAT(textOf("falseAlarms"), Contains("within each class"));
}

TEST_CASE_METHOD(WindowDriver, "stopping other work leaves a finished plot as it is") {
    open(StudySpec{.demo = "rare-defect"});
    clickTab("evaluate");
    choose("goalKind", "Defects that pass");
    settle();
    const auto& plot = find<ui::ChartPlot>("chart");
    REQUIRE(plot.chart().marker.has_value());
    workspace.session.cancel();
    CHECK(plot.chart().marker.has_value());
}

TEST_CASE_METHOD(WindowDriver, "an unlabelled batch is checked, and a spot check measures the model on it") {
    const TemporaryFolder folder;
    StudySpec spec = cloudSpec(folder);
    spec.outOfDomain.clear();
    SavedOutputs batch{drawClouds({.seed = 1}).outputs};
    for (std::size_t row = 0; row < 60; ++row) batch.outputs.features(row, 10) += 20;
    writeSavedOutputs(spec.data, batch);
    open(spec);
    clickTab("batch");
    CHECK_THAT(textOf("drift"), Contains("has drifted"));
    CHECK_THAT(textOf("whatIsNew"), Contains("of it is new"));
    CHECK(find<ui::ChartPlot>("batchChart").chart().series.size() == 2);

    for (QPushButton* chip : window.findChildren<QPushButton*>()) {
        if (chip->text() == "Spot check") QTest::mouseClick(chip, Qt::LeftButton);
    }
    click("spotRight");
    for (const Qt::Key key : {Qt::Key_N, Qt::Key_Escape, Qt::Key_Y, Qt::Key_X})
        QTest::keyClick(window.focusWidget(), key);
    CHECK_THAT(textOf("spotResult"), Contains("2 of 3"));
    press(Qt::Key_Z);
    CHECK_THAT(textOf("spotResult"), Contains("2 of 2"));

    answerWithFile(folder / "report.html");
    trigger("Write a report…");
    CHECK_THAT(readFile(folder / "report.html"), Contains("right on 2 of 2 random samples"));
}

TEST_CASE_METHOD(WindowDriver, "a second model is compared, and the project remembers it") {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "a.npz", {outputsOf({{1, 0}, {0, 1}, {1, 0}, {0, 1}}), {0, 0, 1, 1}});
    writeSavedOutputs(folder / "b.npz", {outputsOf({{1, 0}, {1, 0}, {0, 1}, {1, 0}})});
    open(StudySpec{.data = folder / "a.npz"});
    clickTab("diff");
    type("secondModel", folder / "b.npz");
    QTest::keyClick(&find("secondModel"), Qt::Key_Return);
    settle();
    CHECK_THAT(textOf("diffVerdict"), Contains("fixed 2 and broke 1"));
    CHECK(workspace.session.project().against == folder / "b.npz");
    find<QTableWidget>("diffClasses").selectRow(1);
    CHECK(find<QPushButton>("diffFixed").text() == "Fixed 1");
    CHECK(find<QPushButton>("diffBroke").text() == "Broke 0");
}

TEST_CASE_METHOD(WindowDriver, "an answer of one class is called sure only if it holds most of the belief") {
    const TemporaryFolder folder;
    // With p = 0.6, 0.2 and 0.2, the first class alone has the mass 0.4.
    writeSavedOutputs(folder / "a.npz", {outputsOf({{std::log(3.F), 0, 0}, {9, 0, 0}})});
    open(Project{.spec = {.data = folder / "a.npz"}, .settings = {.rule = "betp"}});
    CHECK(applyFilter(analysis(), {.group = Group::BestGuess}, {}).rows == Rows{0});
    CHECK(applyFilter(analysis(), {.group = Group::Sure}, {}).rows == Rows{1});
    CHECK(analysis().verdict(0) == Verdict::Sure);  // which is what samples.csv says
}

}  // namespace beliefscope::test
