#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QTableWidget>
#include <QTest>

#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/cluster/cluster_view.h"
#include "ui/fuse/fuse_view.h"
#include "ui/inspect/neighbour_strip.h"
#include "ui/map/map_plot.h"
#include "ui/plots/belief_bars.h"

namespace beliefscope::test {
namespace {

class ToolDriver : public WindowDriver {
public:
    ui::ClusterView& clusters() { return view<ui::ClusterView>("cluster"); }
    ui::FuseState& fusing() { return view<ui::FuseView>("fuse").state(); }
    const ClusterFindings& findings() {
        REQUIRE(clusters().state().findings());
        return *clusters().state().findings();
    }

    void go(const QString& button) {
        click(button);
        settle();
    }

    void clickPlot(QPointF pixel) {
        QTest::mouseClick(&clusters().plot(), Qt::LeftButton, {}, pixel.toPoint());
        settle();
    }

    void openButterfly() {
        go("openCluster");
        trigger("Example: Butterfly");
        settle();
    }
};

}  // namespace

TEST_CASE_METHOD(ToolDriver, "the butterfly's points, maps and new points are a click away") {
    openButterfly();
    CHECK_THAT(textOf("clusterFigures"), Contains("Nonspecificity 0.294") && Contains("35.16"));
    clickPlot(clusters().plot().pixelOf(5));
    CHECK(textOf("clusterHeadline") == "In cluster 1 or 2");
    clickPlot(clusters().plot().frame().pixelOf({-4, 9}));
    CHECK(textOf("clusterHeadline") == "An outlier");

    auto& bars = find<ui::BeliefBars>("clusterBars");
    QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rowArea(0).center());
    settle();
    CHECK(find<QComboBox>("clusterSet").currentText() == "on no cluster");
    CHECK(clusters().plot().hasField());
    choose("clusterLayer", "Fuzzy");
    CHECK(find<QComboBox>("clusterSet").currentText() == "of cluster 1");
    choose("clusterMethod", "EVCLUS");
    CHECK_FALSE(clusters().plot().hasField());
    choose("clusterLayer", "Shepard");
    CHECK(find<ui::ShepardPlot>("shepardPlot").isVisible());
    CHECK(find<ui::ShepardPlot>("shepardPlot").pairs().size() == 66);

    find<QSpinBox>("clusterCount").setValue(13);
    settle();
    CHECK(textOf("jobProblem") == "13 clusters cannot be made of 12 distinct points");
    CHECK_FALSE(find("exportClusters").isEnabled());
    find<QSpinBox>("clusterCount").setValue(2);
    settle();
    const TemporaryFolder folder;
    answerWithFile(folder / "clusters.csv");
    go("exportClusters");
    CHECK(std::ranges::count(readFile(folder / "clusters.csv"), '\n') == 13);
}

TEST_CASE_METHOD(ToolDriver, "links are drawn with the mouse, and move a point") {
    openButterfly();
    choose("clusterMethod", "NN-EVCLUS");
    const std::size_t wing = GENERATE(2, 8);
    ui::ClusterPlot& plot = clusters().plot();
    click("mustLink");
    drag(plot, {plot.pixelOf(5).toPoint(), plot.pixelOf(wing).toPoint()});
    click("cannotLink");
    clickPlot(plot.pixelOf(5));
    clickPlot(plot.pixelOf(10 - wing));
    CHECK(findings().settings.links == std::vector<Link>{{5, wing, true}, {5, 10 - wing, false}});
    CHECK(findings().partition().largestSet(5) == ClassSet{findings().partition().hard(wing)});
    choose("clusterMethod", "ECM");
    CHECK(findings().settings.links.empty());
    choose("clusterMethod", "NN-EVCLUS");
    CHECK(findings().settings.links.size() == 2);
    go("clearLinks");
    CHECK(findings().settings.links.empty());
}

TEST_CASE_METHOD(ToolDriver, "when a failed opening cuts a clustering short, the controls match what is on show") {
    openButterfly();
    ui::ClusterState& state = clusters().state();
    state.link({0, 10, true});
    settle();
    const ClusterSettings shown = state.settings();
    REQUIRE(shown.links.size() == 1);
    ClusterSettings asked = shown;
    asked.clusters = 3;
    state.setSettings(asked);
    clusters().panel().openMatrix("resources/tables/iris.csv");
    settle();
    CHECK(findings().partition().clusterCount == 2);
    CHECK(state.settings() == shown);
}

TEST_CASE_METHOD(ToolDriver, "one click clusters the images that are called unknown") {
    go("fashion");
    const std::size_t unknown = workspace.selection.filtered().counts[static_cast<std::size_t>(Group::Unknown)];
    go("clusterUnknown");
    CHECK(findings().collection->size() == unknown);
    auto& members = find<ui::SampleGrid>("clusterMembers");
    REQUIRE(members.isVisible());
    QTest::mouseClick(members.viewport(), Qt::LeftButton, {}, members.tileArea(1).center());
    CHECK(clusters().state().current() == members.rows()[1]);
    clickTab("images");

    choose("method", "Prototypes");
    CHECK_THAT(textOf("accord"), Contains("Conflict") && Contains("ignorance"));
    const auto& evidenceSources = find<ui::NeighbourStrip>("evidenceSources").neighbours();
    REQUIRE(evidenceSources.size() >= 5);
    CHECK(analysis().study->setOf(evidenceSources.front().row).role == Role::Reference);
}

TEST_CASE_METHOD(ToolDriver, "a study is offered for clustering only while it is open") {
    const TemporaryFolder folder;
    const auto offers = [this] {
        const QList<QAction*> sources = window.findChild<QMenu*>("clusterSources")->actions();
        return std::pair(sources[0]->isEnabled(), sources[1]->isEnabled());
    };
    open(cloudSpec(folder));
    clickTab("cluster");
    settle();
    CHECK(offers() == std::pair(true, true));
    open(StudySpec{.data = fs::absolute("resources/tables/iris.csv")});
    CHECK(offers() == std::pair(true, false));
    workspace.session.close();
    CHECK(offers() == std::pair(false, false));
}

TEST_CASE_METHOD(ToolDriver, "a table is classified or clustered from its page") {
    open(StudySpec{.data = fs::absolute("resources/tables/iris.csv")});
    go("clusterTable");
    CHECK(findings().collection->size() == 150);
    CHECK_THAT(textOf("clusterFigures"), Contains("Credal Rand"));
    clusters().panel().openMatrix("resources/tables/iris.csv");
    settle();
    CHECK_THAT(textOf("jobProblem"), Contains("must be square"));
    CHECK(findings().collection->size() == 150);
    clickTab("table");
    go("classifyByNeighbours");
    CHECK(analysis().method().name == "eknn");
    CHECK(find<ui::NeighbourStrip>("evidenceSources").neighbours().size() == 5);
    for (const char* tab : {"map", "evaluate", "inspect"}) {
        clickTab(tab);
        settle();
        CHECK_FALSE(find("errorMessage").isVisible());
    }
}

TEST_CASE_METHOD(ToolDriver, "prototypes move as the playground trains them") {
    go("playground");
    choose("dataset", "Iris");
    choose("networkKind", "Prototypes");
    const auto marks = [&] { return find<ui::MapPlot>("inputSpace").map()->prototypes; };
    REQUIRE(marks().size() == 6);
    const Bounds before = marks().front().reach;
    for (int step = 0; step < 5; ++step) go("stepOnce");
    CHECK(marks().front().reach != before);
    CHECK(find<ui::MapPlot>("featureSpace").map()->layer == MapLayer{MapLayer::Kind::Mass, {0, 1, 2}});
    choose("networkKind", "Layers");
    CHECK(marks().empty());
    CHECK_FALSE(find("errorMessage").isVisible());
}

TEST_CASE_METHOD(ToolDriver, "the fusion demo sorts by conflict, and follows its frame") {
    go("openFuse");
    const Rows& rows = find<ui::SampleGrid>("fusedSamples").rows();
    const std::vector<double> conflict = fusing().fusion()->verdicts.conflict;
    CHECK(conflict[rows.front()] == std::ranges::max(conflict));
    CHECK_THAT(textOf("fusedConflict"), Contains("contradict"));
    CHECK(find("memberBars3").isVisible());
    choose("fuseOrder", "Least");
    CHECK_THAT(textOf("fusedConflict"), Contains("agree"));
    go("compareStrategies");
    CHECK(fusing().scores().size() == 8);

    click("editFrame");
    QTableWidgetItem& top = *find<QTableWidget>("frameTable").item(0, 2);
    CHECK(top.text() == "T-shirt; pullover; coat; shirt");
    top.setText(" ");
    CHECK_THAT(textOf("frameStatus"), Contains("mapped nowhere"));
    CHECK_FALSE(find("applyFrame").isEnabled());
    top.setText("T-shirt; pullover; coat; shirt; waistcoat");
    go("applyFrame");
    CHECK_THAT(textOf("fusedFrame"), Contains("11 fine classes"));
    CHECK(fusing().scores().size() == 8);  // compared again, on the new frame
}

TEST_CASE_METHOD(ToolDriver, "saved outputs are fused from the dialog") {
    const TemporaryFolder folder;
    writeFile(folder / "one.csv", "p_<b>a</b>,p_b\n1,0\n.5,.5\n");
    writeFile(folder / "two.csv", "p_<b>a</b>,p_b\n0,1\n.2,.8\n");
    go("openFuse");
    click("openPanel");
    choose("fuseKind", "Saved");
    type("fuseModel1", folder / "one.csv");
    click("fuseModels");
    CHECK(textOf("panelProblem") == "Choose two models at least.");
    type("fuseModel2", folder / "two.csv");
    go("fuseModels");
    CHECK_THAT(textOf("fusedFrame"), Contains("2 fine classes: <b>a</b>, b"));
    find<QDoubleSpinBox>("discount").setValue(0);
    settle();
    CHECK(textOf("fusedHeadline") == "No decision");
    CHECK_THAT(textOf("jobWarnings"), Contains("total conflict"));
}

}  // namespace beliefscope::test
