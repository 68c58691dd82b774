#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/arrays/npz.h"
#include "tests/app/shell.h"

namespace beliefscope::test {

TEST_CASE_METHOD(Shell, "pass or fail, the batch check and the label errors reach the output files") {
    cloudSpec(folder);
    const QString study = " --data data.npz --reference reference.npz";
    succeed("analyze --pass 0 --pass 1 --goal escapes=0.05 --by-class --out results" + study);
    const Json summary = Json::parse(readFile(folder / "results/summary.json"));
    const std::string table = readFile(folder / "results/samples.csv");
    const auto lines = split(table, '\n');
    REQUIRE_THAT(std::string(lines[0]),
                 Contains("corrected_label,label_error,duplicate_of,batch_novelty,batch_p,passed"));

    // The classes are taken in turn, so half of the 400 samples are defects.
    const Json& escapes = summary["goals"]["escapes"];
    std::array<double, 2> passing{};
    for (std::size_t i = 0; i < 400; ++i)
        passing[i % 4 / 2] += split(lines.at(i + 1), ',').back().starts_with('1') ? 1 : 0;
    CHECK(escapes["guaranteed"] == true);
    CHECK(escapes["defects_needed"] == 0);
    CHECK(escapes["achieved"].get<double>() == near(passing[1] / 200));
    CHECK(escapes["good_reviewed"].get<double>() == near(1 - passing[0] / 200));
    CHECK(summary["batch"]["drift_p"] > .01);
    CHECK(summary["batch"]["new_share_at_least"] == 0);
    CHECK(summary["label_error_share"] < .02);
    CHECK(summary["labelled"] == 400);

    CHECK(Json::parse(succeed("analyze --json --data noise.npz --reference reference.npz"))["batch"]["drift_p"] < 1e-6);
    CHECK_FALSE(Json::parse(succeed("analyze --json --data data.npz")).contains("batch"));
    CHECK_THAT(run("analyze --goal escapes=0.05" + study).error, Contains("--pass"));
    CHECK_THAT(run("analyze --pass fine" + study).error, Contains("no class \"fine\""));
}

TEST_CASE_METHOD(Shell, "--where writes both maps of each image, and scores them against the masks") {
    const StudySpec spec = spottedSpec(folder);
    const QString study = QString(
                              " --data data --reference reference --classes classes.txt --size 8 --mean 0 --std 1 "
                              "--pass red --out results --model ") +
                          spec.model.c_str();
    CHECK_THAT(succeed("analyze --where" + study), Contains("Of 1 images with a mask"));
    const NpzReader maps(folder / "results/where.npz");
    for (const std::string name : {"support", "strange"}) {
        const NpyArray array = maps.read(name).value();
        REQUIRE(array.shape() == std::vector<std::size_t>{3, 56, 56});
        const std::vector<float> values = array.numbers<float>();
        const auto peak = std::max_element(values.begin(), values.begin() + std::ptrdiff_t{56} * 56) - values.begin();
        CHECK(std::pair(peak / 56 / 14, peak % 56 / 14) == std::pair(1L, 3L));
    }
    CHECK(Json::parse(readFile(folder / "results/summary.json"))["where"]["strange"]["hits"] == 1);

    succeed("analyze" + study);
    CHECK_FALSE(fs::exists(folder / "results/where.npz"));
    CHECK(run("analyze --occlusion" + study).status == 2);
    cloudSpec(folder);
    CHECK_THAT(run("analyze --where --data data.npz").error, Contains("cannot be mapped"));
}

TEST_CASE_METHOD(Shell, "--groups reads the groups of the classes, and says which have none") {
    cloudSpec(folder);
    writeFile(folder / "groups.csv", "class,group\n0,low\n1,low\n2,high\n");
    CHECK_THAT(run("analyze --data data.npz --groups groups.csv").error, Contains("no group for 3"));
    CHECK(run("analyze --data data.npz --groups missing.csv").status == 1);
}

TEST_CASE_METHOD(Shell, "diff counts what a second model fixes and breaks") {
    writeSavedOutputs(folder / "a.npz", {outputsOf({{1, 0}, {0, 1}, {1, 0}, {0, 1}}), {0, 0, 1, 1}});
    writeSavedOutputs(folder / "b.npz", {outputsOf({{1, 0}, {1, 0}, {0, 1}, {1, 0}})});
    const Json difference = Json::parse(succeed("diff --data a.npz --against b.npz --json"));
    CHECK(difference["fixed"] == 2);
    CHECK(difference["broke"] == 1);
    CHECK(difference["accuracy_difference"] == .25);
    CHECK(difference["interval"][0] < 0);
    CHECK(difference["by_class"]["0"]["accuracy_difference"] == .5);
    CHECK_THAT(succeed("diff --data a.npz --against b.npz"), Contains("not clearly better"));
    CHECK_THAT(run("diff --data b.npz --against a.npz").error, Contains("has no labels"));
    CHECK_THAT(run("diff --data a.npz --against c.npz").error, Contains("no such file"));
}

TEST_CASE_METHOD(Shell, "the report opens with the question and its answer, and ends with the comparison") {
    succeed("report --quick --demo rare-defect --pass good --goal escapes=0.05 --out report.html");
    const std::string report = readFile(folder / "report.html");
    std::size_t place = 0;
    for (const char* part : {"Which parts can ship as good", "at most 5% of defects", "of the good parts go to review",
                             "What is not guaranteed", "Defects that pass", "Appendix", "<td>Max softmax</td>"}) {
        CAPTURE(part);
        REQUIRE((place = report.find(part, place)) != std::string::npos);
    }
}

}  // namespace beliefscope::test
