#include <QMessageBox>

#include "core/base/files.h"
#include "tests/support/window_driver.h"
#include "ui/opening/project_files.h"

namespace beliefscope::test {
namespace {

class ExportDriver : public WindowDriver {
public:
    ExportDriver() { open(colourSpec(folder)); }

    /// Starts an export that runs until `isReleased` is set, or until it is stopped.
    void startLongExport() {
        workspace.session.write([isDone = isReleased](const Job& job) {
            for (; !*isDone; QThread::msleep(1)) job.throwIfStopped();
            return ui::Written{"The long export is done."};
        });
    }

    /// Asks for an export, and does not wait for it.
    void askFor(const QString& title, const fs::path& path) {
        answerWithFile(path);
        action(title).trigger();
    }

    TemporaryFolder folder;
    std::shared_ptr<std::atomic<bool>> isReleased = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace

TEST_CASE_METHOD(ExportDriver, "exports that wait behind a long one are all written, even if that is cancelled") {
    startLongExport();
    askFor("Export as CSV…", folder / "first.csv");
    askFor("Export as CSV…", folder / "second.csv");
    askFor("Save the fit and threshold…", folder / "fit.npz");
    CHECK_FALSE(fs::exists(folder / "first.csv"));
    if (GENERATE(true, false)) {
        waitUntil([this] { return find("cancel").isVisible(); });
        click("cancel");
    } else {
        *isReleased = true;
    }
    settle();
    for (const char* name : {"first.csv", "second.csv", "fit.npz"}) CHECK(fs::exists(folder / name));
}

TEST_CASE_METHOD(ExportDriver, "quitting during an export asks, and can wait for it") {
    startLongExport();
    askFor("Export as CSV…", folder / "last.csv");
    answer("Cancel");
    press(Qt::Key_Q);
    CHECK(window.isVisible());

    answer("Wait, then quit");
    press(Qt::Key_Q);
    CHECK(window.isVisible());
    *isReleased = true;
    waitUntil([this] { return !window.isVisible(); });
    CHECK(fs::exists(folder / "last.csv"));
}

TEST_CASE_METHOD(ExportDriver, "an export is written though the study goes while its dialog is open") {
    const auto [title, chosen, written] =
        GENERATE(table<const char*, const char*, const char*>({{"Export results…", "out", "out/samples.csv"},
                                                               {"Write a report…", "r.html", "r.html"},
                                                               {"Save the fit and threshold…", "f.npz", "f.npz"},
                                                               {"Export as CSV…", "s.csv", "s.csv"}}));
    makeFolder(folder / "out");
    answerWithFile(folder / chosen, [this] { workspace.session.close(); });
    trigger(title);
    CHECK(workspace.session.study() == nullptr);
    CHECK(fs::exists(folder / written));
}

TEST_CASE_METHOD(ExportDriver, "the export for the line says at once why it cannot be made") {
    trigger("Export for the production line (ONNX)…");
    CHECK_THAT(textOf("errorMessage"), Contains("needs a reference set"));
}

TEST_CASE_METHOD(ExportDriver, "the window exports a checked file for the line", "[.line]") {
    StudySpec spec = workspace.session.spec();
    writeColourFolders(spec.reference = folder / "reference", 20, 1);
    open(spec);
    answerWithFile(folder / "line.onnx");
    trigger("Export for the production line (ONNX)…");
    CHECK_THAT(find<QMessageBox>("lineReport").text().toStdString(),
               Contains("the program's decision on 12 of 12 images") && Contains("always false"));
    CHECK_THAT(readFile(folder / "line.onnx"), Contains(R"(["red", "green", "blue", "grey"])"));
}

TEST_CASE_METHOD(ExportDriver, "copying into folders takes the longest names, and lists a deleted source") {
    const std::string stem(251, 'n');
    fs::rename(folder / "data/red/1.ppm", folder / "data/red" / (stem + ".ppm"));
    open(workspace.session.spec());
    fs::remove(folder / "data/green/2.ppm");
    makeFolder(folder / "out/red");
    writeFile(folder / "out/red" / (stem + ".ppm"), "another file of that name");
    click("selectAll");
    answerWithFile(folder / "out");
    trigger("By label, as corrected…");

    CHECK_THAT(textOf("stage"), Contains("Copied 11 images"));
    CHECK(readFile(folder / "out/red" / (stem.substr(4) + " (2).ppm")) ==
          readFile(folder / "data/red" / (stem + ".ppm")));
    auto& problems = find<QListWidget>("problemList");
    REQUIRE(problems.isVisible());
    CHECK_THAT(problems.item(0)->text().toStdString(), Contains("green/2.ppm: there is no such file"));
}

TEST_CASE("two windows tag the same sample and save, and both tags are kept") {
    const TemporaryFolder folder;
    const fs::path file = folder / "p.beliefscope";
    writeProject(file, {.spec = colourSpec(folder)});
    Project project = readProject(file);
    project.spec.trust = Trust::Given;
    std::array<WindowDriver, 2> windows;
    for (WindowDriver& driver : windows) driver.open(project);
    for (std::size_t i = 0; i < windows.size(); ++i) {
        windows.at(i).clickTile(0);
        windows.at(i).tag(i == 0 ? "one" : "two");
        windows.at(i).press(Qt::Key_S);
    }
    const Marks marks = readProject(file).marks;
    REQUIRE(marks.size() == 1);
    CHECK(marks.begin()->second.tags == std::set<std::string>{"one", "two"});
}

TEST_CASE_METHOD(WindowDriver, "opening another study offers to save a goal or an ensemble") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec.reference = folder / "reference";
    writeColourFolders(spec.reference, 4, 1);
    open(spec);
    if (GENERATE(true, false)) {
        clickTab("evaluate");
        choose("goalKind", "Errors");
    } else {
        answerWithFile(spec.model);
        trigger("Add models for an ensemble…");
    }
    const Project made = workspace.session.project();
    CHECK(window.windowTitle().contains("(unsaved)"));

    answer("Cancel");
    trigger("Four classes in a plane");
    CHECK(workspace.session.spec() == made.spec);

    answer("Save");
    answerWithFile(folder / "kept.beliefscope");
    trigger("Four classes in a plane");
    CHECK(workspace.session.spec().demo == "four-class");
    const Project kept = readProject(folder / "kept.beliefscope");
    CHECK(kept.settings == made.settings);
    CHECK(kept.spec.moreModels.size() == made.spec.moreModels.size());
}

}  // namespace beliefscope::test
