#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/project/drafts.h"
#include "core/run/open_study.h"
#include "core/run/runner.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// What tests/fixtures/projects/version-1.beliefscope holds, were it in `folder`.
Project sampleProject(const fs::path& folder) {
    return {
        .spec = {.model = folder / "models/net.pt",
                 .data = folder / "test",
                 .reference = folder.parent_path() / "validation.npz",
                 .outOfDomain = {folder / "night", folder / "snow"},
                 .classes = folder / "classes.txt",
                 .labels = folder / "labels.csv",
                 .referenceLabels = folder / "validation.npy",
                 .table = {TableKind::Logits, "species"},
                 .preprocessing = {Size{224, 200},
                                   256,
                                   Fit::Squash,
                                   Interpolation::Bicubic,
                                   CropOffset::Down,
                                   {.485F, .456F, .406F},
                                   {.25F}},
                 .followsExif = false,
                 .modelOutput = 2,
                 .nameOrder = NameOrder::Numeric,
                 .labelCorrections = {{"kitten", 0}, {"misc", kOutOfDomain}},
                 .referenceSamples = {"data:cat/1.png"},
                 .added = {folder / "new.png"},
                 .seed = 7,
                 .trust = Trust::Ask},
        .settings = {.method = "pcbs",
                     .methodParameters = {{"calibrated", {{"alpha", .1}}}, {"pcbs", {{"q", .125}}}},
                     .rule = "betp"},
        .rejectShare = .25,
        .marks = {{"data:cat/2.png", {{"blurred", "été"}, {{"dog"}}}}, {"ood/night:\xE9.png", {{"=1"}}}},
        .view = {
            .tab = "inspect",
            .filter =
                Filter{Group::Wrong, 1, 2, ClassSet{0, 1}, {}, Order::ByName, "2.p", "blurred", {{"camera", "north"}}},
            .selected = "data:cat/2.png",
            .pinned = "data:dog/9.png"}};
}

void checkSame(const Project& project, const Project& expected) {
    CHECK(project.spec == expected.spec);
    CHECK(project.settings == expected.settings);
    CHECK(project.rejectShare == expected.rejectShare);
    CHECK(project.marks == expected.marks);
    CHECK(project.view == expected.view);
}

Marks allMarksOf(const fs::path& file) {
    Project project = readProject(file);
    applyChanges(project.marks, unsavedChanges(project));
    return project.marks;
}

/// It tags and saves without end, and writes a byte to `pipe` for each tag that it would have shown the user.
[[noreturn]] void tagAndSaveForever(const fs::path& file, int pipe) {
    Project project = readProject(file);
    for (int i = 0;; ++i) {
        recordUnsaved(project, {}, {{"new:" + std::to_string(i), {{"tag"}}}});
        if (::write(pipe, "x", 1) != 1) std::_Exit(1);
        if (i % 2 == 1) project = saveProject(project, file);
    }
}

}  // namespace

TEST_CASE("the sample of format 1 opens whole") {
    const fs::path file = fixture("projects/version-1.beliefscope");
    checkSame(readProject(file), sampleProject(fs::canonical(file).parent_path()));
}

TEST_CASE("the sample of format 2 opens whole, and is saved whole") {
    const TemporaryFolder folder;
    fs::copy_file(fixture("projects/version-2.beliefscope"), folder / "p.beliefscope");
    for (int round = 0; round < 2; ++round) {
        const Project project = readProject(folder / "p.beliefscope");
        CHECK(project.settings == Settings{.isByClass = true,
                                           .groupsRepeats = false,
                                           .passClasses = {"good", "glossy"},
                                           .escapeGoal = .02,
                                           .passThreshold = 1.5});
        CHECK(project.against == fs::canonical(folder.path()) / "new.onnx");
        CHECK(project.view.filter.value().group == Group::Escaped);
        writeProject(folder / "p.beliefscope", project);
    }
}

TEST_CASE("the sample of format 3 opens whole, and is saved whole") {
    const TemporaryFolder folder;
    fs::copy_file(fixture("projects/version-3.beliefscope"), folder / "p.beliefscope");
    for (int round = 0; round < 2; ++round) {
        const Project project = readProject(folder / "p.beliefscope");
        CHECK((project.spec.isBackbone && !project.spec.takesLabelsFromFolders));
        CHECK(project.spec.trainingSamples == Words{"data:3.png"});
        CHECK(project.accuracyGoal == .98);
        CHECK(project.marks == Marks{{"class:old", {{}, {{"good"}, 4}}},
                                     {"data:1.png", {{}, {{"crack", "good"}, 3}, {{{"crack"}, 1}}}},
                                     {"data:2.png", {{kSkippedTag}}},
                                     {"new-class:00000001.0", {{}, {{"crack"}, 1}}}});
        writeProject(folder / "p.beliefscope", project);
    }
}

TEST_CASE("a project of format 1 that uses a saved fit keeps that fit's score") {
    const TemporaryFolder folder;
    writeFile(folder / "p.beliefscope",
              R"({"format": "beliefscope-project", "version": 1, "study": {"data": "data.npz", "fit": "fit.npz"}})");
    fs::copy_file(fixture("fits/data.npz"), folder / "data.npz");
    fs::copy_file(fixture("fits/version-1.npz"), folder / "fit.npz");
    const Project project = readProject(folder / "p.beliefscope");
    CHECK(analyseSpec(project.spec, project.settings).threshold.has_value());
}

TEST_CASE("a project opens as it was saved, and moves with its files") {
    const TemporaryFolder folder;
    writeProject(folder / "a/b/p.beliefscope", sampleProject(folder / "a/b"));
    checkSame(readProject(folder / "a/b/p.beliefscope"), sampleProject(folder / "a/b"));
    fs::rename(folder / "a", folder / "moved");
    checkSame(readProject(folder / "moved/b/p.beliefscope"), sampleProject(folder / "moved/b"));
}

TEST_CASE("a project's fusion and clusters are read from the sample, and move with its files") {
    const auto check = [](const fs::path& file) {
        const fs::path folder = fs::canonical(file).parent_path();
        const StudySpec kinds{.model = folder / "kinds.pt", .data = folder / "test", .trust = Trust::Ask};
        StudySpec birds = kinds;
        birds.model = folder.parent_path() / "birds.pt";
        birds.followsExif = false;
        const Project project = readProject(file);
        CHECK(project.fusion == SavedFusion{{false, {kinds, birds}, folder / "frame.csv"},
                                            {{{"kinds", "cat", {"tabby", "other cat"}}}, {{"discount", .25}}}});
        CHECK(project.clusters ==
              SavedClusters{true, {"nn-evclus", 3, {{"quantile", .5}}, {}, 4}, {{"cat/1.png", "dog/2.png", false}}});
    };
    const TemporaryFolder folder;
    fs::copy_file(fixture("projects/version-1-tools.beliefscope"), folder / "a/b/p.beliefscope");
    check(folder / "a/b/p.beliefscope");
    writeProject(folder / "a/b/p.beliefscope", readProject(folder / "a/b/p.beliefscope"));
    fs::rename(folder / "a", folder / "moved");
    check(folder / "moved/b/p.beliefscope");
}

TEST_CASE("a project that moved alone still finds its files, and files that moved together are found by one") {
    const TemporaryFolder folder;
    const StudySpec spec{
        .data = folder / "old/test", .reference = folder / "old/sets/validation", .classes = folder / "classes.txt"};
    for (const fs::path& path : {spec.data, spec.reference, spec.classes}) fs::create_directories(path);
    writeProject(folder / "p.beliefscope", {.spec = spec});
    fs::copy_file(folder / "p.beliefscope", folder / "far/away/p.beliefscope");
    CHECK(readProject(folder / "far/away/p.beliefscope").spec.reference == spec.reference);

    fs::rename(folder / "old", folder / "new");
    StudySpec moved = readProject(folder / "p.beliefscope").spec;
    CHECK(missingFiles(moved) == std::vector{spec.data, spec.reference});
    relocate(moved, spec.data, folder / "new/test");
    CHECK(moved.reference == folder / "new/sets/validation");
    CHECK(missingFiles(moved).empty());
}

TEST_CASE("what is no project of this version is refused with the cause") {
    const TemporaryFolder folder;
    const std::string start = R"({"format": "beliefscope-project", "version": )";
    const auto [content, cause] = GENERATE_COPY(table<std::string, std::string>({
        {"cat\ndog\n", "not a BeliefScope project"},
        {R"({"version": 1})", "not a BeliefScope project"},
        {start + "4}", "a later BeliefScope saved it, in format 4"},
        {start + R"(1, "study": {"data": "a)", "JSON"},
        {start + R"(1, "study": {}})", "neither data nor a demo"},
        {start + R"(1, "study": {"data": "a"}, "settings": {"parameters": {"calibrated": {"alpha": 9}}}})",
         "alpha must be"},
        {start + std::string(100, '['), "32 deep"},
    }));
    writeFile(folder / "p.beliefscope", content);
    CHECK_THROWS_WITH(readProject(folder / "p.beliefscope"), Contains("p.beliefscope") && Contains(cause));
}

TEST_CASE("unsaved changes are kept until the project is saved, and two windows add to them") {
    const TemporaryFolder folder;
    const Project unsaved{.spec = {.data = folder / "data"}};
    recordUnsaved(unsaved, {}, {{"a", {{"one"}}}, {"b", {{"two"}}}});
    recordUnsaved(unsaved, {{"b", {{"two"}}}}, {{"b", {}}, {"c", {{}, {{"dog"}}}}});
    const Marks expected{{"a", {{"one"}}}, {"c", {{}, {{"dog"}}}}};
    CHECK(unsavedChanges(unsaved) == expected);
    CHECK(unsavedStudies().at(0).spec.data == unsaved.spec.data);

    const Project saved = saveProject(unsaved, folder / "p.beliefscope");
    CHECK(readProject(saved.file).marks == expected);
    CHECK(unsavedChanges(unsaved).empty());
    recordUnsaved(saved, saved.marks, {{"a", {}}});
    CHECK(readProject(saved.file).marks == expected);
    CHECK(allMarksOf(saved.file) == Marks{{"c", {{}, {{"dog"}}}}});

    fs::copy_file(saved.file, folder / "moved/p.beliefscope");
    CHECK(allMarksOf(folder / "moved/p.beliefscope") == expected);
    fs::remove(saved.file);
    CHECK(allMarksOf(folder / "moved/p.beliefscope") == Marks{{"c", {{}, {{"dog"}}}}});
}

TEST_CASE("two windows' changes to one sample are merged, in any order of tagging and saving") {
    const TemporaryFolder folder;
    const Project opened = saveProject({.spec = {.data = folder / "data"}, .marks = {{"a", {{"old", "stale"}}}}},
                                       folder / "p.beliefscope");
    const std::array<Marks, 2> changes{Marks{{"a", {{"old", "one"}}}},
                                       Marks{{"a", {{"old", "stale", "two"}, {{"dog"}}}}}};
    std::array windows{0, 0, 1, 1};
    std::shuffle(windows.begin(), windows.end(), std::mt19937(GENERATE(range(0, 12))));
    std::array<bool, 2> hasTagged{};
    for (const int window : windows) {
        if (std::exchange(hasTagged.at(window), true)) {
            saveProject(opened, opened.file, changes.at(window));
        } else {
            recordUnsaved(opened, opened.marks, changes.at(window));
        }
    }
    CHECK(allMarksOf(opened.file) == Marks{{"a", {{"old", "one", "two"}, {{"dog"}}}}});
}

TEST_CASE("a save keeps what another window has saved meanwhile, and a draft moves with its data") {
    const TemporaryFolder folder;
    const Project opened = saveProject({.spec = {.data = folder / "data"}}, folder / "p.beliefscope");
    saveProject(opened, opened.file, {{"a", {{"one"}}}});
    CHECK(saveProject(opened, opened.file, {{"b", {{"two"}}}}).marks.size() == 2);

    const Project before{.spec = {.data = folder / "old"}};
    const Project after{.spec = {.data = folder / "new"}};
    recordUnsaved(before, {}, {{"a", {{"one"}}}});
    moveDraft(before, after);
    CHECK(unsavedChanges(after).size() == 1);
    CHECK(unsavedChanges(before).empty());
}

TEST_CASE("a pasted image is copied beside the project that is saved") {
    const TemporaryFolder folder;
    saveProject({.spec = {.demo = "fashion", .added = {keepPastedImage("pixels")}}}, folder / "p.beliefscope");
    const fs::path copy = readProject(folder / "p.beliefscope").spec.added.at(0);
    CHECK(copy.parent_path() == folder / "p images");
    CHECK(readFile(copy) == "pixels");
}

TEST_CASE("a kill at any moment of tagging and saving loses no tag") {
    const TemporaryFolder folder;
    const fs::path file = folder / "p.beliefscope";
    Project project{.spec = {.data = folder / "data"}};
    for (int i = 0; i < 5000; ++i) project.marks["old:" + std::to_string(i)] = {{"tag"}};
    writeProject(file, project);

    std::array<int, 2> pipe{};
    REQUIRE(::pipe(pipe.data()) == 0);
    const pid_t child = ::fork();
    if (child == 0) tagAndSaveForever(file, pipe[1]);
    ::close(pipe[1]);
    std::size_t shown = 0;
    char byte = 0;
    while (shown < 2 && ::read(pipe[0], &byte, 1) == 1) ++shown;  // it is now saving
    std::this_thread::sleep_for(std::chrono::microseconds(GENERATE(range(0, 60'000, 1500))));
    ::kill(child, SIGKILL);
    ::waitpid(child, nullptr, 0);
    while (::read(pipe[0], &byte, 1) == 1) ++shown;
    ::close(pipe[0]);

    const Marks marks = allMarksOf(file);
    REQUIRE(shown >= 2);
    CHECK(marks.size() >= 5000 + shown);
    CHECK(marks.contains("new:" + std::to_string(shown - 1)));
}

TEST_CASE("a save that runs out of room leaves the earlier project and the unsaved tags") {
    const TemporaryFolder folder;
    const Project saved =
        saveProject({.spec = {.data = folder / "data"}, .marks = {{"a", {{"one"}}}}}, folder / "p.beliefscope");
    recordUnsaved(saved, saved.marks, {{"b", {{"two"}}}});
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit full{100, limit.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &full);
    std::string failure;
    try {
        saveProject(saved, saved.file);
    } catch (const InputError& error) {
        failure = error.what();
    }
    ::setrlimit(RLIMIT_FSIZE, &limit);
    CHECK_THAT(failure, Contains("p.beliefscope: cannot be written"));
    CHECK(allMarksOf(saved.file).size() == 2);
}

TEST_CASE("a model that the user has not opened is asked about, by its content, and saved outputs show without it") {
    const TemporaryFolder folder;
    fs::remove_all(stateFolder() / "trusted-models");
    StudySpec spec = colourSpec(folder);
    spec.trust = Trust::Ask;
    CHECK_THROWS_AS(openStudy(spec), Question);

    StudySpec saved{
        .model = spec.model, .data = cloudSpec(folder).data, .outOfDomain = {spec.data}, .trust = Trust::Withheld};
    const Study without = openStudy(saved);
    CHECK(without.size() == 400);
    CHECK(imageRunnerOf(without) == nullptr);
    CHECK_THAT(joined(without.warnings), Contains("is not loaded") && Contains("left out"));

    StudySpec chosen = spec;
    chosen.trust = Trust::Given;
    openStudy(chosen);
    spec.model = folder / "copy.pt";
    fs::copy_file(chosen.model, spec.model);
    CHECK(openStudy(spec).size() == 12);
    fs::copy_file(fixture("models/frozen.pt"), spec.model, fs::copy_options::overwrite_existing);
    CHECK_THROWS_AS(openStudy(spec), Question);
}

}  // namespace beliefscope::test
