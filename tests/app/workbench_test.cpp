#include <QImage>

#include "tests/app/shell.h"

namespace beliefscope::test {
namespace {

const QString kClouds = " --data data.npz --reference reference.npz --ood noise.npz";

}  // namespace

TEST_CASE_METHOD(Shell, "compare gives each method's own summary, with intervals and a verdict") {
    cloudSpec(folder);
    const Json comparison = Json::parse(succeed("compare --json" + kClouds));
    REQUIRE(comparison["methods"].size() == 18);
    Json best = comparison["methods"][0];
    for (const Json& summary : comparison["methods"]) {
        CHECK(summary["intervals"]["mean_auroc"][0] <= summary["mean_auroc"]);
        CHECK(summary["intervals"]["mean_auroc"][1] >= summary["mean_auroc"]);
        if (summary["mean_auroc"] > best["mean_auroc"]) best = summary;
    }
    CHECK(comparison["best"]["mean_auroc"]["method"] == best["method"]);
    CHECK_THAT(comparison["left_out"]["odin"].get<std::string>(), Contains("needs the model"));
    Json alone = Json::parse(
        succeed("analyze --json --method " + QString::fromStdString(best["method"].get<std::string>()) + kClouds));
    for (const char* key : {"mean_auroc", "mean_fpr95", "intervals"}) best.erase(key);
    for (const char* key : {"batch", "duplicates"}) alone.erase(key);  // these are the same for every method
    CHECK(best == alone);
    CHECK_THAT(succeed("compare" + kClouds),
               Contains(comparison["verdict"].get<std::string>()) && Contains("mean AUROC"));
}

TEST_CASE_METHOD(Shell, "a goal's fit is saved, and applied without the reference set") {
    cloudSpec(folder);
    const Json first = Json::parse(
        succeed("analyze --json --goal coverage=0.9 --goal errors=0.05 --save-fit fits/week.npz" + kClouds));
    CHECK(first["rule"] == "lac");
    CHECK(first["goals"]["coverage"]["achieved"] == first["coverage"]);
    CHECK(first["goals"]["errors"]["threshold"] == first["reject"]["threshold"]);
    CHECK(run("analyze --goal errors=0.05 --reject 0.1" + kClouds).status == 2);
    CHECK(run("analyze --goal coverage=99" + kClouds).status == 2);
    CHECK(run("analyze --goal coverage=0.9 --method msp" + kClouds).status == 2);
    CHECK(run("analyze --use-fit fits/week.npz" + kClouds).status == 2);
    CHECK(run("analyze --save-fit reference.npz" + kClouds).status == 1);
    fs::remove(folder / "reference.npz");
    CHECK(Json::parse(succeed("analyze --json --data data.npz --ood noise.npz --use-fit fits/week.npz")) == first);
}

TEST_CASE_METHOD(Shell, "a report is one page, in which the user's words stay text") {
    fs::copy_file(colourSpec(folder, 30).model, folder / "model.pt");
    fs::rename(folder / "data/red", folder / "data/<script>\"red");
    writeFile(folder / "classes.txt", "<script>\"red\ngreen\nblue\ngrey\n");
    succeed("report --model model.pt --data data --classes classes.txt --out pages/report.html");
    const std::string page = readFile(folder / "pages/report.html");
    CHECK_THAT(page, Contains("&lt;script&gt;&quot;red") && !Contains("<script") && !Contains("http"));
    CHECK_THAT(page, Contains("<td>ODIN</td>") && Contains("Confusion matrix") && Contains("data:image/svg+xml") &&
                         Contains("data:image/png"));
}

TEST_CASE_METHOD(Shell, "render draws Evaluate's plots, or says why it cannot") {
    cloudSpec(folder);
    for (const QString view : {"roc", "confusion", "sweep-q"}) {
        succeed("render --out plot.png --view " + view + kClouds);
        CHECK(QImage((folder / "plot.png").c_str()).size() == QSize(1280, 920));
    }
    CHECK_THAT(run("render --out plot.png --view roc --data data.npz").error, Contains("needs an out-of-domain set"));
}

TEST_CASE_METHOD(Shell, "train writes models that open alone and as an ensemble") {
    fs::copy_file("resources/tables/iris.csv", folder / "iris.csv");
    const QString train =
        "train --data iris.csv --validation iris.csv --loss slue --base-rate rarest --epochs 30 --json";
    const Json trained = Json::parse(succeed(train + " --out a.pt"));
    CHECK(trained["epochs"].size() == 30);
    CHECK(trained["epochs"][29]["base_rate"].size() == 3);
    CHECK(Json::parse(succeed(train + " --out same.pt")) == trained);
    succeed(train + " --seed 1 --two-features --out b.pt");
    const Json summary =
        Json::parse(succeed("analyze --model a.pt --model b.pt --data iris.csv --method ensemble --json"));
    CHECK(summary["accuracy"] == trained["validation_accuracy"]);
    CHECK(Json::parse(
              succeed("render --model b.pt --data iris.csv --method slue --view map --out map.png --json"))["space"] ==
          "features");
    CHECK(run("train --data iris.csv --base-rate rarest --out c.pt").status == 2);
    CHECK(run("train --data iris.csv --epochs 0 --out c.pt").status == 2);
}

}  // namespace beliefscope::test
