#include <QImage>

#include "tests/app/shell.h"

namespace beliefscope::test {

TEST_CASE_METHOD(Shell, "render prints a map's agreement") {
    writeSavedOutputs(folder / "data.npz", drawClouds({.samples = 500, .classes = 8}));
    const Json learned = Json::parse(succeed("render --view map --data data.npz --out map.png --json"));
    CHECK(learned["space"] == "learned");
    CHECK(learned["agreement_samples"] == 100);
    CHECK(learned["agreement"] >= .95);
    CHECK(learned["set_agreement"].is_number());
    const Json pca =
        Json::parse(succeed("render --view map --data data.npz --out map.pdf --json --space pca --method msp"));
    CHECK(pca["agreement"] < .8);
    CHECK(pca["set_agreement"].is_null());
    const Json slice =
        Json::parse(succeed("render --view map --data data.npz --out map.svg --json --scene through=1,2,3 "
                            "--scene only=1,2,3 --scene layer=mass:unknown --scene compare=pcmo"));
    CHECK(slice["shown_classes"].size() == 3);
    CHECK_THAT(readFile(folder / "map.svg"),
               Contains("Slice through 1, 2 and 3") && Contains("mass of unknown") && Contains("PCMO"));
}

TEST_CASE_METHOD(Shell, "render draws each view of the playground, and the same picture each time") {
    const auto [view, words] = GENERATE(table<std::string, std::string>({{"playground", "Feature space"},
                                                                         {"loss", "unseen test points"},
                                                                         {"working", "Decision"},
                                                                         {"bells", "o₃"},
                                                                         {"staircase", "class"}}));
    const QString command = QString::fromStdString(
        "render --view " + view + " --scene data=blobs --scene steps=60 --scene probe=-2.5,2.5 --seed 3 --out ");
    succeed(command + "view.svg");
    CHECK_THAT(readFile(folder / "view.svg"), Contains(words));
    succeed(command + "first.png");
    succeed(command + "second.png");
    CHECK(QImage((folder / "first.png").c_str()) == QImage((folder / "second.png").c_str()));
}

TEST_CASE_METHOD(Shell, "render draws a lesson's step") {
    succeed("render --view calculator --lesson zadeh --step 2 --out zadeh.svg");
    CHECK_THAT(readFile(folder / "zadeh.svg"), Contains("0.9999"));
    writeFile(folder / "mine.lesson", "# Mine\n## Rings\n@show four-class\n@tab evaluate\nWords to read.");
    succeed("render --view window --lesson mine.lesson --present --out window.svg");
    CHECK_THAT(readFile(folder / "window.svg"), Contains("Words to read."));
}

TEST_CASE_METHOD(Shell, "a scene that cannot be drawn is refused with its cause") {
    const auto [arguments, status, cause] = GENERATE(table<std::string, int, std::string>({
        {"--view playground --scene noise", 2, "key=value"},
        {"--view playground --scene classes=1", 2, "from 2 to 10"},
        {"--view playground --demo fashion", 2, "no study can be named"},
        {"--view playground --json", 2, "--json is for --view map"},
        {"--view map --demo four-class --scene noise=2", 2, "no setting of a study"},
        {"--view map --demo four-class --scene layer=logit:cow", 2, "no class named"},
        {"--view map --demo four-class --space learned", 1, "it has input and features"},
        {"--view map --lesson zadeh", 2, "does not have that view"},
        {"--view window --lesson zadeh --step 9", 2, "ends at step 3"},
        {"--view window --lesson algebra", 2, "no lesson named"},
        {"--view bells --method pcmo --scene steps=1", 1, "no bells"},
        {"--view calculator --scene first=cow:1", 1, "not a class"},
        {"--view playground --scene table=missing.csv", 1, "missing.csv"},
    }));
    const Outcome outcome = run(QString::fromStdString("render --out out.png " + arguments));
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.error, Contains(cause));
    CHECK_FALSE(fs::exists(folder / "out.png"));
}

}  // namespace beliefscope::test
