#include "core/train/training.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/io/models/model_card.h"
#include "core/run/open_study.h"
#include "core/train/split.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// The class is "yes" for round things that weigh over 5,000. `line` takes the shape, the weight and the class.
void writeThings(const fs::path& file, const std::string& header, const std::string& line, int shapes = 3) {
    std::string text = header + '\n';
    for (int i = 0; i < 120; ++i) {
        const std::string shape = std::array{"round", "square", "flat"}.at(i % shapes);
        const int weight = i % 10 * 1000 + 500 + i;
        text += fmt::format(fmt::runtime(line + '\n'), shape, i == 1 ? "?" : std::to_string(weight),
                            shape == "round" && weight > 5000 ? "yes" : "no");
    }
    writeFile(file, text);
}

}  // namespace

TEST_CASE("a model of a table takes its words, gaps and columns as they come") {
    const TemporaryFolder folder;
    writeThings(folder / "things.csv", "shape,weight,class", "{0},{1},{2}");
    const TrainingReport report = trainModel({.spec = {.data = folder / "things.csv"}, .out = folder / "model.pt"});
    CHECK(report.trainingSamples == 108);
    CHECK(report.reopenDifference < 1e-4);

    // Another order of columns, and no "flat", so that the other words are numbered otherwise.
    writeThings(folder / "later.csv", "weight;shape;class", "{1};{0};{2}", 2);
    const Analysis analysis =
        analyseSpec({.model = folder / "model.pt", .data = folder / "later.csv"}, {.method = "dropout"});
    CHECK(analysis.study->classes() == std::vector<std::string>{"no", "yes"});
    CHECK(analysis.study->size() == 120);
    CHECK(analysis.evaluation.accuracy == 1);
    CHECK(analysis.evaluation.scores.ada > .95);

    writeThings(folder / "odd.csv", "shape,weight,class", "{0}ish,{1},{2}");
    CHECK_THAT(joined(openStudy({.model = folder / "model.pt", .data = folder / "odd.csv"}).warnings),
               Contains("never saw"));
}

TEST_CASE("a trained image model opens with its classes, preprocessing and prior") {
    const TemporaryFolder folder;
    writeColourFolders(folder / "data", 12);
    writeColourFolders(folder / "unseen", 5, 1);
    writeFile(folder / "data/red/broken.png", "no image");
    TrainingRequest request{.spec = {.data = folder / "data", .reference = folder / "unseen"},
                            .options = {.loss = Loss::Slue, .priorWeight = 5, .epochs = 60, .learningRate = .02},
                            .out = folder / "deep/model.pt"};
    if (GENERATE(false, true))
        request.spec.model = fixture("models/" + std::string(GENERATE("traced.pt", "dictionary.pt", "half.pt")));
    if (request.spec.model.empty()) request.options.learningRate = 0;
    int epochs = 0;
    const TrainingReport report = trainModel(request, {}, [&](const TrainingReport&) { ++epochs; });
    CHECK(epochs == 60);
    CHECK(report.skipped.at(0).id == "red/broken.png");
    CHECK(report.reopenDifference < 1e-3);

    const Analysis analysis =
        analyseSpec({.model = request.out, .data = folder / "unseen", .trust = Trust::Ask}, {.method = "slue"});
    CHECK(analysis.study->classes() == std::vector<std::string>{"blue", "green", "red"});
    CHECK(analysis.evaluation.accuracy == 1);
    CHECK(analysis.study->outputs().hasFeatures());
    CHECK(analysis.study->model().prior.value().weight == 5);
    CHECK(largestDifference(analysis.study->model().prior.value().baseRate, report.epochs[report.keptEpoch].baseRate) <
          1e-9);
}

TEST_CASE("a DS layer is trained end to end or on frozen features, and its masses are the network's") {
    const TemporaryFolder folder;
    writeColourFolders(folder / "data", 12);
    writeColourFolders(folder / "unseen", 5, 1);
    TrainingRequest request{
        .spec = {.data = folder / "data"}, .options = {.loss = Loss::Ds, .epochs = 40}, .out = folder / "model.pt"};
    if (GENERATE(false, true)) request.spec.model = fixture("models/traced.pt");
    CHECK(trainModel(request).reopenDifference < 1e-3);

    const Analysis analysis =
        analyseSpec({.model = request.out, .data = folder / "unseen"}, {.method = "ds", .rule = "owa"});
    CHECK(analysis.evaluation.accuracy == 1);
    const Outputs outputs = analysis.study->outputs().select(analysis.study->rows());
    CHECK(largestDifference(analysis.study->model().prototypes->logits(outputs.features).values(),
                            outputs.logits.values()) < 1e-3);
    CHECK(analysis.beliefs().support(0).belief[analysis.study->label(0)] > .5);
}

TEST_CASE("a model with a DS layer in format 1 still opens") {
    const Analysis analysis =
        analyseSpec({.model = fixture("trained/iris-ds.pt"), .data = "resources/tables/iris.csv"}, {.method = "ds"});
    CHECK(analysis.evaluation.accuracy > .9);
    CHECK(analysis.run->fitted->prototypes()->classCount == 3);
}

TEST_CASE("training refuses what it cannot learn, and a stop writes nothing") {
    const TemporaryFolder folder;
    const StudySpec colours = colourSpec(folder);
    const fs::path out = folder / "model.pt";
    writeThings(folder / "things.csv", "shape,weight,class", "{0},{1},{2}");
    CHECK_THROWS_WITH(trainModel({.spec = {.data = colours.data / "red"}, .out = out}),
                      Contains("two classes or more"));
    CHECK_THROWS_WITH(trainModel({.spec = {.data = cloudSpec(folder).data}, .out = out}), Contains("saved outputs"));
    CHECK_THROWS_WITH(
        trainModel({.spec = {.data = folder / "things.csv"}, .architecture = Architecture::LeNet, .out = out}),
        Contains("only train an MLP"));
    CHECK_THROWS_WITH(trainModel({.spec = {.data = colours.data}, .architecture = Architecture::Head, .out = out}),
                      Contains("needs a model"));
    CHECK_THROWS_WITH(trainModel({.spec = {.data = folder / "things.csv"}, .out = folder / "things.csv"}),
                      Contains("not replaced"));

    writeFile(out, "an earlier model");
    const std::stop_source stop;
    CHECK_THROWS_AS(trainModel({.spec = {.data = colours.data}, .out = out}, {stop.get_token()},
                               [&](const TrainingReport&) { stop.request_stop(); }),
                    Cancelled);
    CHECK(readFile(out) == "an earlier model");
}

TEST_CASE("a split is by class, and keeps each group together") {
    std::vector<int> labels(200);
    std::fill_n(labels.begin(), 20, 1);
    labels.back() = 2;
    DisjointSets groups(labels.size());
    for (std::size_t row = 20; row < 110; ++row) groups.join(row, row - (row - 20) % 3);
    const Split split = splitByClass(labels, groups, .2, .1, GENERATE(range(0U, 20U)));
    const auto countIn = [&](const Rows& part, int label) {
        return static_cast<double>(std::ranges::count(select(labels, part), label));
    };
    CHECK(countIn(split.validation, 0) == near(36, 2));
    CHECK(countIn(split.validation, 1) == near(4, 1));
    CHECK(countIn(split.test, 1) == near(2, 1));
    CHECK(countIn(split.training, 2) == 1);
    CHECK(split.training.size() + split.validation.size() + split.test.size() == 200);
    for (const Rows* part : {&split.training, &split.validation, &split.test}) {
        for (const std::size_t row : *part) CHECK(std::ranges::binary_search(*part, groups.firstOf(row)));
    }
}

TEST_CASE("training keeps the best epoch, and its study is measured on the test samples alone") {
    const TemporaryFolder folder;
    // The labels are noise, so the validation loss rises as the network learns them by heart.
    std::mt19937_64 random(0);
    std::string table = "a,b,c,class\n";
    for (int row = 0; row < 100; ++row) {
        const std::string line =
            fmt::format("{},{},{},{}\n", random() % 997, random() % 991, random() % 983, random() % 2 == 0 ? "x" : "y");
        table.append(line).append(line);
    }
    writeFile(folder / "noise.csv", table);
    const TrainingReport report = trainModel({.spec = {.data = folder / "noise.csv"},
                                              .holdOut = .25,
                                              .testShare = .25,
                                              .weighsClasses = false,
                                              .out = folder / "model.pt"});
    const auto lossAt = [](const Epoch& epoch) { return epoch.validation.value().loss; };
    const double least = lossAt(std::ranges::min(report.epochs, {}, lossAt));
    CHECK(lossAt(report.epochs.back()) > 1.1 * least);

    const Analysis analysis = analyseSpec(report.study, {.method = "msp"});
    const Study& study = *analysis.study;
    double loss = 0;
    for (const std::size_t row : study.reference()->rows()) {
        loss -= std::log(analysis.beliefs().support(row).probabilities()[study.label(row)]);
        CHECK(study.reference()->contains(row ^ 1U));  // its copy
    }
    CHECK(loss / static_cast<double>(report.validationSamples) == near(least, 1e-4));
    CHECK(analysis.evaluation.labelled == report.testSamples);
    CHECK(analysis.evaluation.accuracy.value() ==
          near(shareOf(report.byClass[0].events + report.byClass[1].events, report.testSamples)));
}

TEST_CASE("a rare class weighs as much as a common one") {
    const TemporaryFolder folder;
    // Where x is 1, the common class has three times the samples, but a quarter of its own against all of the rare
    // one's.
    std::string table = "x,class\n";
    for (int row = 0; row < 260; ++row) table += row < 20 ? "1,rare\n" : row < 80 ? "1,common\n" : "0,common\n";
    writeFile(folder / "table.csv", table);
    const bool weighs = GENERATE(false, true);
    const TrainingReport report = trainModel(
        {.spec = {.data = folder / "table.csv"}, .holdOut = 0, .weighsClasses = weighs, .out = folder / "model.pt"});
    CHECK(analyseSpec(report.study, {.method = "msp"}).beliefs().support(0).probabilities()[1] ==
          near(weighs ? .8 : .25, .06));
}

TEST_CASE("oblong images are squashed whole for a head, unless a crop is asked for") {
    const TemporaryFolder folder;
    for (int i = 0; i < 4; ++i)
        writePlainImage(folder / fmt::format("data/{}/{}.ppm", i % 2, i), {static_cast<std::uint8_t>(60 * i), 0, 0},
                        {8, 32});
    fs::copy_file(fixture("models/traced.pt"), folder / "model.pt");
    writeFile(folder / "model.json", R"({"size": 8, "resize": 10, "fit": "crop"})");
    TrainingRequest request{.spec = {.model = folder / "model.pt", .data = folder / "data"},
                            .options = {.epochs = 1},
                            .out = folder / "out/head.pt"};
    CHECK_THAT(joined(trainModel(request).warnings), Contains("squashed") && Contains("75%"));
    CHECK(readModelCard(request.out).preprocessing.description() == "8×8, squashed");
    request.spec.preprocessing.fit = Fit::Crop;
    const StudyPreview preview = previewTraining(request);
    CHECK(preview.preprocessing == "8×8 from 10, centre crop");
    CHECK_THAT(joined(preview.warnings), Contains("crop leaves out about 75%"));
}

}  // namespace beliefscope::test
