#include <QClipboard>
#include <QLabel>

#include "core/base/files.h"
#include "core/run/open_study.h"
#include "tests/support/window_driver.h"
#include "ui/cluster/cluster_view.h"
#include "ui/fuse/fuse_view.h"
#include "ui/opening/project_files.h"
#include "ui/style/gnome.h"

namespace beliefscope::test {
namespace {

class PagesDriver : public WindowDriver {
public:
    ui::ClusterState& clustering() { return view<ui::ClusterView>("cluster").state(); }
    ui::FuseState& fusing() { return view<ui::FuseView>("fuse").state(); }

    void clickInGrid(const QString& name, std::size_t place, Qt::KeyboardModifiers held = {}) {
        auto& grid = find<ui::SampleGrid>(name);
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, held, grid.tileArea(place).center());
    }

    /// Opens the colour images with an ensemble of two models whose files do not name their classes.
    void openEnsemble() {
        StudySpec spec = colourSpec(folder);
        fs::copy_file(spec.model, spec.moreModels.emplace_back(folder / "twin.pt"));
        spec.classes.clear();
        open(spec);
    }

    TemporaryFolder folder;
};

}  // namespace

TEST_CASE_METHOD(PagesDriver, "no command acts on the samples of a study that the page does not show") {
    open(colourSpec(folder));
    const std::string page = GENERATE("cluster", "fuse", "playground", "calculator", "evaluate");
    if (page == "cluster") trigger("Example: Butterfly");
    clickTab(page);
    press(Qt::Key_A);
    press(Qt::Key_T);
    CHECK(pageId() == page);
    CHECK(workspace.selection.selected().empty());
    CHECK_FALSE(find("addTag").isVisible());
    clickTab("images");
    CHECK(textOf("selectedCount") == "1 selected");

    press(Qt::Key_A);
    clickTab("inspect");
    tag("odd");
    CHECK(workspace.marking.marks().size() == 1);
}

TEST_CASE_METHOD(PagesDriver, "Cluster starts from the open study, and its group is what Ctrl+A selects") {
    open(colourSpec(folder));
    choose("order", "In file order");
    clickTile(5);
    clickTab("cluster");
    REQUIRE(clustering().collection()->size() == 12);
    CHECK(clustering().collection()->ids[clustering().current().value()] == "green/1.ppm");
    CHECK_FALSE(window.windowTitle().contains("(unsaved)"));

    find<QSpinBox>("clusterCount").setValue(3);
    settle();
    press(Qt::Key_A);
    CHECK(textOf("selectedCount") == "4 selected");
    tag("group");
    Marks expected;
    for (int i = 0; i < 4; ++i) expected["data:green/" + std::to_string(i) + ".ppm"] = {{"group"}};
    CHECK(workspace.marking.marks() == expected);
    trigger("Show only these");
    CHECK(shownRows() == Rows{4, 5, 6, 7});
    CHECK(textOf("selectedCount") == "4 selected");
}

TEST_CASE_METHOD(PagesDriver, "back in the gallery, the inspector shows a sample that the filter does not hide") {
    open(colourSpec(folder));
    choose("classFilter", "red");
    clickTab("cluster");
    clustering().select(0);  // a blue one
    if (GENERATE(false, true)) press(Qt::Key_A);
    clickTab("images");
    CHECK(workspace.selection.selected() == Rows{shownRows().front()});
    CHECK(workspace.selection.current() == shownRows().front());
}

TEST_CASE_METHOD(PagesDriver, "links are kept while other samples are clustered") {
    open(StudySpec{.demo = "fashion"});
    clickTab("cluster");
    const Rows rows = clustering().studyRows();
    const auto sure = static_cast<std::size_t>(
        std::ranges::find(rows, Verdict::Sure, [&](std::size_t row) { return analysis().verdict(row); }) -
        rows.begin());
    clustering().link({sure, rows.size() - 1, false});
    trigger("What the study calls unknown");
    CHECK(clustering().settings().links.empty());
    trigger("The open study");
    CHECK(clustering().settings().links == std::vector<Link>{{sure, rows.size() - 1, false}});
}

TEST_CASE_METHOD(PagesDriver, "an arrow key in the box of corrected labels opens its list, and changes no label") {
    open(colourSpec(folder));
    auto& box = find<QComboBox>("correctLabel");
    QTest::keyClick(&box, Qt::Key_Down);
    CHECK(box.view()->isVisible());
    CHECK(workspace.marking.marks().empty());
    box.hidePopup();
}

TEST_CASE_METHOD(PagesDriver, "Fuse starts from the study's ensemble, and shares its selection") {
    openEnsemble();
    clickTab("fuse");
    REQUIRE(fusing().fusion());
    CHECK(fusing().panel()->models().size() == 2);
    clickInGrid("fusedSamples", 1);
    clickInGrid("fusedSamples", 3, Qt::ControlModifier);
    const Rows& order = find<ui::SampleGrid>("fusedSamples").rows();
    std::vector<std::string> expected{fusing().panel()->study.id(order[1]), fusing().panel()->study.id(order[3])};
    clickTab("images");
    CHECK_THAT(select(analysis().study->samples.ids, workspace.selection.selected()), Catch::UnorderedEquals(expected));
}

TEST_CASE_METHOD(PagesDriver, "a study with one model fills in the dialog of Fuse") {
    const StudySpec spec = colourSpec(folder);
    open(spec);
    clickTab("fuse");
    CHECK(fusing().panel() == nullptr);
    click("openPanel");
    CHECK(textOf("fuseData") == spec.data);
    type("fuseModel2", spec.model);
    click("fuseModels");
    settle();
    CHECK(fusing().studyRows() == rowRange(0, 12));
    CHECK(workspace.session.project().fusion.has_value());
}

TEST_CASE_METHOD(PagesDriver, "a project keeps its fusion, its clusters and its page") {
    openEnsemble();
    clickTab("fuse");
    find<QDoubleSpinBox>("discount").setValue(.25);
    clickTab("cluster");
    choose("clusterMethod", "NN-EVCLUS");
    clustering().link({0, 11, true});
    settle();
    const ClusterSettings settings = clustering().settings();
    answerWithFile(folder / "p.beliefscope");
    press(Qt::Key_S);
    press(Qt::Key_W);
    CHECK(clustering().collection() == nullptr);

    window.findChild<ui::ProjectFiles*>()->openFile(folder / "p.beliefscope");
    settle();
    CHECK(pageId() == "cluster");
    CHECK(clustering().findings()->settings == settings);
    clickTab("fuse");
    CHECK(fusing().fusion()->settings.parameters.at("discount") == .25);
    CHECK(window.windowTitle() == "p – BeliefScope");
}

TEST_CASE_METHOD(PagesDriver, "Cluster waits for a network that has not reached the data, and then takes all of it") {
    StudySpec spec = colourSpec(folder, 200);
    writeColourFolders(spec.reference = folder / "reference", 200);
    spec.usesCache = false;
    std::shared_ptr<const Study> first;
    openStudy(spec, {}, [&](Study partial) {
        if (!first) first = std::make_shared<const Study>(std::move(partial));
    });
    REQUIRE(first->data().size() == 0);
    workspace.session.adopt({.spec = spec}, first);
    settle();
    clickTab("cluster");
    CHECK_THAT(view<ui::ClusterView>("cluster").problem().toStdString(), Contains("will be found when it ends"));

    // Whichever part of the study is shown when the page is entered, it ends with the whole.
    QObject::connect(&workspace.session, &ui::Session::studyReplaced, &window,
                     [this] { window.pages().turnTo("cluster"); });
    open(spec);
    CHECK(clustering().findings()->collection->size() == 600);
}

TEST_CASE_METHOD(PagesDriver, "the window names the engine, and Help checks the devices") {
    open(StudySpec{.model = fixture("onnx/plain.onnx"), .data = colourSpec(folder).data});
    const auto namesEngine = [](const QLabel* label) {
        return label->isVisible() && label->text().contains("OpenVINO on CPU");
    };
    CHECK(std::ranges::any_of(window.findChildren<QLabel*>(), namesEngine));
    clickTab("inspect");
    settle();
    click("showWhatIf");
    settle();
    CHECK_FALSE(find("attack").isEnabled());
    CHECK_THAT(find("attack").toolTip().toStdString(), Contains("needs gradients"));
    CHECK(find("blur").isEnabled());
    trigger("Check the GPU and the libraries…");
    CHECK_THAT(textOf("checkupConclusion"), Contains("odels run on"));
    click("copyCheckup");
    CHECK_THAT(QApplication::clipboard()->text().toStdString(), Contains("OpenVINO on CPU     works"));
}

TEST_CASE_METHOD(WindowDriver, "GNOME's dark setting is read on GNOME alone") {
    const TemporaryFolder folder;
    const auto isDarkUnder = [&](const char* desktop, const std::string& scheme) {
        writeFile(folder / "gsettings", "#!/bin/sh\n[ \"$3\" = color-scheme ] && echo \"'" + scheme + "'\"\n");
        fs::permissions(folder / "gsettings", fs::perms::owner_all);
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", folder.path().c_str());
        qputenv("XDG_CURRENT_DESKTOP", desktop);
        const bool isDark = ui::gnomePrefersDark();
        qputenv("PATH", path);
        qunsetenv("XDG_CURRENT_DESKTOP");
        return isDark;
    };
    CHECK(isDarkUnder("ubuntu:GNOME", "prefer-dark"));
    CHECK_FALSE(isDarkUnder("GNOME", "default"));
    CHECK_FALSE(isDarkUnder("KDE", "prefer-dark"));
}

}  // namespace beliefscope::test
