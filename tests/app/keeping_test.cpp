#include <thread>

#include "core/base/folders.h"
#include "core/project/drafts.h"
#include "core/project/project.h"
#include "core/run/open_study.h"
#include "tests/app/shell.h"

namespace beliefscope::test {
namespace {

std::uintmax_t bytesCached() {
    std::uintmax_t bytes = 0;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(cacheFolder() / "outputs", absent)) bytes += entry.file_size();
    return bytes;
}

}  // namespace

TEST_CASE_METHOD(Shell, "a run that is killed resumes, with the outputs of one that was not") {
    fs::remove_all(cacheFolder());
    std::string images("\0\0\x08\x03\0\0\x4E\x20\0\0\0\x1C\0\0\0\x1C", 16);  // 20,000 of 28×28
    std::generate_n(std::back_inserter(images), 20'000 * 784,
                    [random = std::mt19937(0)]() mutable { return static_cast<char>(random()); });
    writeFile(folder / "images.idx", images);
    fs::copy_file("resources/demos/fashion/model.pt", folder / "model.pt");

    QProcess process;
    start(process, "analyze --model model.pt --data images.idx --size 28");
    while (bytesCached() < 100'000 && !process.waitForFinished(1)) continue;
    process.kill();
    process.waitForFinished();
    REQUIRE(process.exitStatus() == QProcess::CrashExit);

    StudySpec spec{
        .model = folder / "model.pt", .data = folder / "images.idx", .preprocessing = {.size = Size{28, 28}}};
    const Study resumed = openStudy(spec);
    CHECK(resumed.model().cached > 100);
    CHECK(resumed.model().cached < 20'000);
    spec.usesCache = false;
    CHECK(largestDifference(allOf(resumed.outputs().logits).values(),
                            allOf(openStudy(spec).outputs().logits).values()) < 1e-4);
}

TEST_CASE_METHOD(Shell, "--no-cache stores nothing") {
    fs::remove_all(cacheFolder());
    fs::copy_file(colourSpec(folder).model, folder / "model.pt");
    succeed("analyze --model model.pt --data data --no-cache");
    CHECK(bytesCached() == 0);
}

TEST_CASE_METHOD(
    Shell, "a project runs with its settings and tags once its model is trusted, and flags replace what it says") {
    fs::remove_all(stateFolder() / "trusted-models");
    writeProject(folder / "p.beliefscope", {.spec = colourSpec(folder),
                                            .settings = {.method = "pcmo"},
                                            .marks = {{"data:red/1.ppm", {{"odd"}, {{"grey"}}}}}});
    const Outcome refused = run("analyze --project p.beliefscope");
    CHECK(refused.status == 1);
    CHECK_THAT(refused.error, Contains("traced.pt") && Contains("--trust-model"));
    CHECK(Json::parse(succeed("analyze --project p.beliefscope --trust-model --json --out out"))["method"] == "pcmo");
    CHECK_THAT(readFile(folder / "out/samples.csv"), Contains(",odd,grey,"));
    CHECK(Json::parse(succeed("analyze --project p.beliefscope --method msp --json"))["method"] == "msp");

    for (const char* name : {"data", "classes.txt"}) fs::rename(folder / name, folder / (std::string("moved/") + name));
    CHECK_THAT(run("analyze --project p.beliefscope").error, Contains("has moved") && Contains("--data"));
    CHECK(Json::parse(succeed("analyze --project p.beliefscope --data moved/data --json"))["accuracy"] == 1);
}

TEST_CASE_METHOD(Shell, "results never replace a file that the study reads") {
    fs::copy_file(cloudSpec(folder).data, folder / "out/outputs.npz");
    const std::string before = readFile(folder / "out/outputs.npz");
    succeed("analyze --data out/outputs.npz --out out");
    CHECK_THAT(run("analyze --data reference.npz --reference out/outputs.npz --out out").error,
               Contains("would replace"));
    CHECK(readFile(folder / "out/outputs.npz") == before);
}

TEST_CASE_METHOD(Shell, "a table of attributes is summarised and drawn, and an unclear one names the flag") {
    writeFile(folder / "table.csv", "petal;sepal;mass;kind\n1,5;2;3;iris\n2,5;?;1;rose\n0,5;3;2;iris\n");
    const Json summary = Json::parse(succeed("analyze --data table.csv --class-column kind --json --out out"));
    CHECK(summary["samples"] == 3);
    CHECK(summary["class_sizes"] == Json{2, 1});
    CHECK(summary["missing_values"] == 1);
    CHECK(summary.at("accuracy").is_null());
    CHECK(readFile(folder / "out/samples.csv") ==
          "id,label,petal,sepal,mass\n0,iris,1.5,2,3\n1,rose,2.5,,1\n2,iris,0.5,3,2\n");
    succeed("render --data table.csv --view map --out scatter.svg");
    CHECK_THAT(readFile(folder / "scatter.svg"), Contains("first principal component") && Contains("rose"));

    writeFile(folder / "unclear.csv", "1.5,2.5\n0.5,-1.5\n");
    CHECK_THAT(run("analyze --data unclear.csv").error, Contains("--table-kind"));
    CHECK(Json::parse(succeed("analyze --data unclear.csv --table-kind logits --json"))["classes"] == 2);
}

TEST_CASE_METHOD(Shell, "the user chooses among outputs that could be the logits") {
    colourSpec(folder);
    fs::copy_file(fixture("models/two-heads.pt"), folder / "model.pt");
    CHECK_THAT(run("analyze --model model.pt --data data").error,
               Contains("1 (4 classes) or 2 (4 classes)") && Contains("--model-output"));
    CHECK(Json::parse(succeed(
              "analyze --model model.pt --data data --classes classes.txt --model-output 2 --json"))["accuracy"] == 1);
}

TEST_CASE_METHOD(Shell, "an import that fails leaves the earlier model") {
    environment.insert("BELIEFSCOPE_PYTHON", fixture("fake-python").c_str());
    writeFile(folder / "model.pt", "earlier");
    const auto [source, cause] = GENERATE(table<QString, std::string>({{"refused", "No such model."},
                                                                       {"crashing", "stopped unexpectedly: Boom"},
                                                                       {"broken", "not a TorchScript model"}}));
    const Outcome outcome = run("import " + source + " --out model.pt");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.error, Contains(cause));
    CHECK(readFile(folder / "model.pt") == "earlier");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE_METHOD(Shell, "a study can be saved as a project, whose unsaved tags count only on request") {
    cloudSpec(folder);
    succeed("analyze --data data.npz --method energy --save-project study.beliefscope");
    const Project project = readProject(folder / "study.beliefscope");
    CHECK(project.settings.method == "energy");
    recordUnsaved(project, {}, {{"data:3", {{"scratched"}}}});
    for (const bool isAsked : {false, true}) {
        succeed(QString("analyze --project study.beliefscope --out results") + (isAsked ? " --unsaved" : ""));
        CHECK((readFile(folder / "results/samples.csv").find("scratched") != std::string::npos) == isAsked);
    }
}

}  // namespace beliefscope::test
