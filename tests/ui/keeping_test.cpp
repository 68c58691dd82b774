#include <QAbstractButton>
#include <QMessageBox>
#include <QTimer>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/project/drafts.h"
#include "tests/support/window_driver.h"
#include "ui/opening/project_files.h"

namespace beliefscope::test {

TEST_CASE_METHOD(WindowDriver, "several images are tagged and corrected, filtered by their tag, and undone") {
    const TemporaryFolder folder;
    open(colourSpec(folder));
    choose("order", "In file order");
    clickTile(1);
    clickTile(3, Qt::ShiftModifier);
    clickTile(2, Qt::ControlModifier);
    CHECK(textOf("selectedCount") == "2 selected");
    tag("<b>odd");
    type("correctLabel", "rey");
    workspace.session.setRejectShare(.1);  // the window refreshes while the user types
    QTest::keyClick(&find("correctLabel"), Qt::Key_Return);
    const Mark mark{{"<b>odd"}, {{"grey"}, 1}};
    CHECK(workspace.marking.marks() == Marks{{"data:blue/1.ppm", mark}, {"data:blue/3.ppm", mark}});
    CHECK(window.windowTitle().contains("(unsaved)"));

    choose("tagFilter", "Tag: <b>odd");
    CHECK(shownRows() == Rows{1, 3});
    CHECK_THAT(textOf("notes"), Contains("Tags: <b>odd") && Contains("Your label: grey"));
    press(Qt::Key_Z);
    CHECK(workspace.marking.of(1) == Mark{{"<b>odd"}});
    press(Qt::Key_Z);
    CHECK(shownRows().empty());
    CHECK(unsavedChanges(workspace.session.project()).empty());
    press(Qt::Key_Y);
    CHECK(shownRows() == Rows{1, 3});
}

TEST_CASE("tags that were never saved come back, from the start page") {
    const TemporaryFolder folder;
    fs::remove_all(stateFolder() / "unsaved");
    {
        WindowDriver first;
        first.open(colourSpec(folder));
        first.type("search", "red/2");
        first.tag("odd");
        // They are on disk while the window is still open, so that a crash could not lose them.
        CHECK(unsavedChanges(first.workspace.session.project()).size() == 1);
    }
    WindowDriver second;
    second.click("unsaved");
    second.settle();
    CHECK(second.workspace.marking.marks() == Marks{{"data:red/2.ppm", {{"odd"}}}});
    CHECK_THAT(second.textOf("stage"), Contains("Brought back"));
    second.trigger("Discard unsaved tags");
    CHECK(unsavedStudies().empty());
}

TEST_CASE_METHOD(WindowDriver, "a project reopens with its settings, tags and view, from the cache") {
    const TemporaryFolder folder;
    open(colourSpec(folder));
    choose("method", "PCMO");
    choose("classFilter", "green");
    clickTile(0);
    click("pin");
    clickTile(2);
    tag("odd");
    clickTab("map");
    const SavedView view = workspace.selection.view();
    const Marks marks = workspace.marking.marks();
    window.findChild<ui::ProjectFiles*>()->saveTo(folder / "mine.beliefscope");
    CHECK(window.windowTitle() == "mine – BeliefScope");
    press(Qt::Key_W);

    click("recent");
    settle();
    CHECK(analysis().method().name == "pcmo");
    CHECK(pageId() == "map");
    CHECK(workspace.selection.view() == view);
    CHECK(workspace.marking.marks() == marks);
    CHECK_THAT(textOf("facts"), Contains("From the cache: 12 of 12"));

    press(Qt::Key_O);  // other files for the same data are the same project
    type("size", "4");
    click("confirmOpen");
    settle();
    QTimer::singleShot(0, &window, [this] { window.findChild<QMessageBox*>()->button(QMessageBox::Save)->click(); });
    CHECK(window.close());
    CHECK(readProject(folder / "mine.beliefscope").spec.preprocessing.size == Size{4, 4});
    CHECK(readProject(folder / "mine.beliefscope").marks == marks);
}

TEST_CASE_METHOD(WindowDriver, "a save while the study reopens loses no tag") {
    const TemporaryFolder folder;
    open(colourSpec(folder));
    auto* projects = window.findChild<ui::ProjectFiles*>();
    projects->saveTo(folder / "p.beliefscope");
    tag("odd");
    workspace.session.reopen(workspace.session.spec());
    projects->save();
    settle();
    CHECK(workspace.marking.marks().size() == 1);
    projects->save();
    CHECK(readProject(folder / "p.beliefscope").marks.size() == 1);
}

TEST_CASE_METHOD(WindowDriver, "a project's model does not pass for the user's own by how its path is spelled") {
    const TemporaryFolder folder;
    fs::remove_all(stateFolder() / "trusted-models");
    StudySpec spec = colourSpec(folder);
    for (const char* name : {"m.pt", "m.pt "}) fs::copy_file(spec.model, folder / name);
    spec.model = folder / "m.pt ";
    spec.trust = Trust::Withheld;
    open(spec);
    click("correct");
    settle();
    CHECK_THAT(textOf("previewStatus"), Contains("not opened this model"));
}

TEST_CASE_METHOD(WindowDriver, "a project from someone else asks for its moved files, and before it loads its model") {
    const TemporaryFolder folder;
    fs::remove_all(stateFolder() / "trusted-models");
    writeProject(folder / "theirs.beliefscope", {.spec = colourSpec(folder)});
    for (const char* name : {"data", "classes.txt"}) fs::rename(folder / name, folder / (std::string("moved/") + name));
    drop({folder / "theirs.beliefscope"});
    type("found0", folder / "moved/data");
    CHECK(textOf("found1") == folder / "moved/classes.txt");
    click("confirmMoved");
    settle();
    CHECK(workspace.session.study() == nullptr);

    click("withholdTrust");
    settle();
    CHECK_THAT(textOf("errorMessage"), Contains("without its model"));
    click("correct");  // the preview must not load it either
    settle();
    CHECK_THAT(textOf("previewStatus"), Contains("not opened this model"));
    CHECK_FALSE(fs::exists(stateFolder() / "trusted-models"));
    click("confirmOpen");
    settle();
    click("giveTrust");
    settle();
    CHECK(analysis().evaluation.accuracy == 1);
    CHECK(window.windowTitle().startsWith("theirs"));
}

}  // namespace beliefscope::test
