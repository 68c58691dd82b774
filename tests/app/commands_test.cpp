#include <QImage>

#include "core/io/arrays/npz.h"
#include "tests/app/shell.h"

namespace beliefscope::test {

TEST_CASE_METHOD(Shell, "analyze writes the files of the contract") {
    // Under PCMO: cat, dog or =fox, anything, and =fox.
    writeSavedOutputs(folder / "data.npz", {.outputs = outputsOf({{7, 0, 0}, {0, 7, 7}, {-1, -2, -3}, {0, 0, 7}}),
                                            .labels = {0, 2, 1, kUnlabelled},
                                            .classes = {"cat", "dog", "=fox"}});
    writeSavedOutputs(folder / "far.npz", {outputsOf({{-5, -5, -5}})});
    const std::string printed =
        succeed("analyze --data data.npz --ood far.npz --method pcmo --reject 0.25 --out results --json");
    CHECK(printed == readFile(folder / "results/summary.json"));

    const Json summary = Json::parse(printed);
    CHECK(summary["samples"] == 4);
    CHECK(summary["classes"] == 3);
    CHECK(summary["method"] == "pcmo");
    CHECK(summary["device"] == "cpu");
    CHECK(summary["accuracy"].get<double>() == near(1. / 3));
    CHECK(summary["ada"].get<double>() == near((1 + 1. / 2 + 1. / 3) / 3));
    CHECK(summary["u65"].get<double>() == near((1 + .65 + 1.4 / 3) / 3));
    CHECK(summary["ac"] == 1.75);
    CHECK(summary["coverage"] == 1);
    CHECK(summary["empty_rate"] == 0);
    CHECK(summary["ece"].get<double>() == near((.125 + .5 + 1. / 3) / 3));
    CHECK(summary["skipped"] == Json::array());
    CHECK(summary["warnings"] == Json::array());
    CHECK(summary["ood"]["far"] ==
          Json::parse(R"({"samples": 1, "auroc": 0.875, "fpr95": 1, "aupr_in": 0.95, "aupr_out": 0.5,
                                                  "empty_rate": 0, "entropy": 1, "reject_rate": 1})"));
    CHECK(readFile(folder / "results/samples.csv") ==
          "id,label,top,decision,size,uncertainty,novelty,rejected,verdict,mass,empty_mass,out_of_domain,"
          "likely_label_error,data_set,tags,corrected_label,label_error,duplicate_of\n"
          "0,cat,cat,cat,1,1.25,1.25,0,sure,0.75,0,0,0,data,,,0,\n"
          "1,'=fox,dog,\"dog;=fox\",2,2,2,0,several,1,0,0,0,data,,,0,\n"
          "2,dog,cat,\"cat;dog;=fox\",3,3,3,1,anything,1,0,0,0,data,,,0,\n"
          "3,,'=fox,'=fox,1,1.25,1.25,0,sure,0.75,0,0,0,data,,,,\n");
    const NpzReader beliefs(folder / "results/beliefs.npz");
    CHECK(beliefs.read("order")->numbers<double>() == std::vector<double>{0, 1, 2, 1, 2, 0, 0, 1, 2, 2, 0, 1});
    CHECK(beliefs.read("masses")->shape() == Rows{4, 4});
    CHECK(beliefs.read("masses")->numbers<double>()[1] == .75);

    succeed("analyze --data data.npz --method energy --out results");
    CHECK_FALSE(fs::exists(folder / "results/beliefs.npz"));
    CHECK(Json::parse(readFile(folder / "results/summary.json"))["ece"].is_null());
}

TEST_CASE_METHOD(Shell, "outputs.npz opens again as data, with the same figures and its images") {
    fs::copy_file(colourSpec(folder, 30).model, folder / "model.pt");
    writeFile(folder / "data/red/broken.png", "no image");
    Json first =
        Json::parse(succeed("analyze --model model.pt --data data/ --classes classes.txt --size 8x8 --mean 0 --std "
                            "1,1,1 --out deep/out --json --device cpu"));
    Json again = Json::parse(succeed("analyze --data deep/out/outputs.npz --json"));
    CHECK(first["accuracy"] == 1);
    CHECK(first["skipped"][0]["id"] == "red/broken.png");
    CHECK((first["engine"] == "LibTorch" && again["engine"].is_null()));
    for (const char* ofTheRun : {"skipped", "engine"}) {
        first.erase(ofTheRun);
        again.erase(ofTheRun);
    }
    CHECK(first == again);
    CHECK(readSavedOutputs(folder / "deep/out/outputs.npz").paths.at(0) == "../../data/blue/0.ppm");
    CHECK_THAT(readFile(folder / "deep/out/samples.csv"), Contains("\nblue/0.ppm,blue,blue,"));
}

TEST_CASE_METHOD(Shell, "what cannot be computed is null, or a dash in the table") {
    writeSavedOutputs(folder / "data.npz", {drawClouds({}).outputs});
    const Json summary = Json::parse(succeed("analyze --data data.npz --json"));
    for (const char* key : {"accuracy", "ada", "u65", "coverage", "ece"}) CHECK(summary.at(key).is_null());
    CHECK(summary["ac"].is_number());
    CHECK(summary["ood"] == Json::object());
    CHECK_THAT(succeed("analyze --data data.npz"), Contains("400 samples") && Contains("accuracy       -"));
}

TEST_CASE_METHOD(Shell, "bad input exits with 1 and bad usage with 2, each with its cause") {
    cloudSpec(folder);
    const auto [arguments, status, cause] = GENERATE(table<QString, int, std::string>({
        {"analyze --data absent", 1, "absent: there is no such"},
        {"analyze --data data.npz --out data.npz/x", 1, "data.npz/x: files cannot be written"},
        {"render --data data.npz --view beliefs --sample nobody --out a.png", 1, "no sample named \"nobody\""},
        {"render --data data.npz --view map --space input --out a.png", 1, "no such map"},
        {"render --data data.npz --view map --out absent/a.png", 1, "absent/a.png: cannot be written"},
        {"--data data.npz", 1, "no display"},
        {"analyze", 2, "--data PATH, --project FILE or --demo NAME"},
        {"analyse --data data.npz", 2, "analyse"},
        {"--method msp analyze --data data.npz", 2, "after the command"},
        {"analyze --demo fashion --data data.npz", 2, "--data cannot be used with a demo"},
        {"analyze --demo nothing", 2, "fashion, four-class, rare-defect"},
        {"analyze --data absent --method nothing", 2, "calibrated, pcmo"},
        {"analyze --data absent --set q=1", 2, "choose alpha"},
        {"analyze --data absent --reject 10", 2, "from 0 to 1"},
        {"analyze --data absent --size big", 2, "--size"},
        {"analyze --data absent --device tpu", 2, "cuda:N"},
        {"render --data absent --view map --out a.gif", 2, ".png, .pdf or .svg"},
        {"render --data absent --view pie --out a.png", 2, "beliefs, map"},
    }));
    CAPTURE(arguments.toStdString());
    const Outcome outcome = run(arguments);
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.error, Contains(cause));
    CHECK(outcome.out.empty());
}

TEST_CASE_METHOD(Shell, "render draws each view in each format, with no display") {
    SavedOutputs saved = drawClouds({});
    saved.classes = {"heron", "egret", "<stork>", "ibis"};
    writeSavedOutputs(folder / "data.npz", saved);
    const auto [view, words] = GENERATE(table<QString, std::string>({{"beliefs", "True class: &lt;stork&gt;"},
                                                                     {"map", "learned axis 1"},
                                                                     {"reject", "Mean set size"},
                                                                     {"window", "All 400"}}));
    CAPTURE(words);
    for (const char* ending : {"png", "pdf", "svg"})
        succeed("render --data data.npz --sample 6 --view " + view + " --out figure." + ending);
    CHECK_THAT(readFile(folder / "figure.svg"), Contains(words));
    CHECK(readFile(folder / "figure.pdf").starts_with("%PDF"));
    const QImage picture((folder / "figure.png").c_str());
    CHECK(picture.width() >= 800);
    CHECK_FALSE(picture.allGray());
}

}  // namespace beliefscope::test
