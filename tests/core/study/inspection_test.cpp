#include "core/analysis/filter.h"
#include "core/analysis/neighbours.h"
#include "core/analysis/probe.h"
#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/export/selection_export.h"
#include "core/run/open_study.h"
#include "core/run/runner.h"
#include "core/study_map/scatter.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Image greyImage(Size size, const std::function<int(int y, int x)>& levelAt) {
    Image image{size, 1};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.pixels.push_back(levelAt(y, x));
    }
    return image;
}

Image alteredBy(const Image& image, Alteration which, double amount, const Image& other = {}) {
    Alterations amounts;
    amounts[which] = amount;
    return altered(image, amounts, other);
}

double deviationOf(const Image& image) {
    return standardDeviation(std::vector<double>(image.pixels.begin(), image.pixels.end()));
}

/// Under PCMO: cat, cat, cat or dog, cat or dog, dog or fox, and fox.
Analysis pets(const TemporaryFolder& folder) {
    writeFile(folder / "pets.csv",
              "id,camera,label,logit_cat,logit_dog,logit_fox\n"
              "tom,north,cat,9,0,0\nrex,south,dog,9,0,0\nkit,north,cat,7,7,0\nlou,south,dog,7,7,0\nfay,south,fox,0,7,"
              "7\nzed,north,dog,0,0,9\n");
    return analyseSpec({.data = folder / "pets.csv"}, {.method = "pcmo"});
}

}  // namespace

TEST_CASE("each alteration does what its slider says") {
    const Image ramp = greyImage({3, 3}, [](int y, int x) { return 10 * (3 * y + x); });
    const Image grey = greyImage({100, 100}, [](int, int) { return 128; });
    CHECK(altered(ramp, {}, {}).pixels == ramp.pixels);
    CHECK(alteredBy(ramp, Alteration::Rotation, 90).pixels ==
          std::vector<std::uint8_t>{60, 30, 0, 70, 40, 10, 80, 50, 20});
    CHECK(alteredBy(ramp, Alteration::Brightness, .2).at(0, 1, 0) == 61);
    CHECK(alteredBy(ramp, Alteration::Brightness, -.2).at(0, 1, 0) == 0);
    CHECK(alteredBy(ramp, Alteration::Blend, .25, greyImage({3, 3}, [](int, int) { return 200; })).at(2, 2, 0) == 110);
    CHECK(deviationOf(alteredBy(grey, Alteration::Noise, .1)) == near(25.5, .7));
    CHECK(alteredBy(grey, Alteration::Noise, .1).pixels == alteredBy(grey, Alteration::Noise, .1).pixels);
    // One σ past an edge, a Gaussian blur has Φ(1.1) of the light: the pixel's centre is 5.5 from it.
    const Image edge = greyImage({100, 100}, [](int, int x) { return x < 50 ? 0 : 200; });
    CHECK(alteredBy(edge, Alteration::Blur, .05).at(9, 55, 0) == near(200 * .8643, 1));
}

TEST_CASE("an occlusion map shows the mass that a set loses where the image is covered") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 1);
    spec.preprocessing.size = Size{10, 10};
    const Analysis analysis = analyseSpec(spec, {.method = "msp"});
    Image view{{10, 10}, 3, std::vector<std::uint8_t>(300)};
    view.pixels[view.indexOf(0, 9)] = 255;  // one red pixel, at the top right
    const Beliefs beliefs = judgeAs(analysis, 0, runOcclusions(analysis, view)).beliefs;
    const Matrix<float> effects = occlusionEffects(beliefs, std::array{0});

    const auto massOfRed = [](double levels) {
        const double red = levels / 255 / 100;
        return std::exp(8 * red) / (std::exp(8 * red) + std::exp(.5) + std::exp(1) + std::exp(2 * red - 1));
    };
    // A cover is four pixels of the mean colour, whose red is 3.
    CHECK(effects(0, 9) == near(massOfRed(255) - massOfRed(12)));
    CHECK(effects(1, 8) == near(massOfRed(255) - (massOfRed(12) + 3 * massOfRed(267)) / 4));
    CHECK(effects(9, 0) == near(massOfRed(255) - massOfRed(267)));
}

TEST_CASE("an unchanged copy gets the sample's own beliefs, under cross-fitting too") {
    const TemporaryFolder folder;
    const Analysis analysis = analyseSpec(colourSpec(folder, 60));
    const ImageRunner& runner = *imageRunnerOf(*analysis.study);
    for (std::size_t row = 0; row < analysis.study->size(); row += 7) {
        const Outputs sweep =
            runSweep(analysis, row, runner.viewOf(analysis.study->image(row)), {}, {}, Alteration::Brightness);
        CHECK(largestDifference(judgeAs(analysis, row, sweep).beliefs.masses().row(kSweepSteps / 2),
                                analysis.beliefs().masses().row(row)) < 1e-5);
        CHECK(largestDifference(sweep.features.row(kSweepSteps - 1), {1, 1, 1}) < 1e-6);
    }
}

TEST_CASE("neighbours are the nearest reference samples, and the nearest of each class in the set") {
    const TemporaryFolder folder;
    const StudySpec spec{.data = folder / "data.npz", .reference = folder / "reference.npz"};
    writeSavedOutputs(spec.data, {{matrixOf({{0, 7, 7}}), matrixOf({{0, 0}})}});
    writeSavedOutputs(spec.reference,
                      {{Matrix<float>(5, 3), matrixOf({{6, 8}, {0, 1}, {3, 4}, {2, 0}, {0, 7}})}, {1, 0, 2, 0, 1}});
    const Neighbours found = findNeighbours(analyseSpec(spec, {.method = "pcmo"}), 5, 3);
    REQUIRE(found.nearest.size() == 3);
    CHECK(Rows{found.nearest[0].row, found.nearest[1].row, found.nearest[2].row} == Rows{1, 3, 2});
    CHECK(found.nearest[2].distance == 5);
    REQUIRE(found.ofEachClass.size() == 2);
    CHECK(Rows{found.ofEachClass[0].row, found.ofEachClass[1].row} == Rows{4, 2});
}

TEST_CASE("many features are compared by direction") {
    Study study;
    Matrix<float> features(3, 16);
    features(0, 0) = 1;
    features(1, 0) = 9;
    features(2, 1) = 1;
    study.models.push_back({.outputs = Outputs{Matrix<float>(3, 2), features}});
    CHECK(distanceBetween(study, 0, 1) == 0);
    CHECK(distanceBetween(study, 1, 2) == near(std::sqrt(2)));
}

TEST_CASE("confused sets are counted") {
    const TemporaryFolder folder;
    const Analysis analysis = pets(folder);
    const Filtered all = applyFilter(analysis, {}, {});
    REQUIRE(all.confusions.size() == 2);
    CHECK(all.confusions[0].classes == ClassSet{0, 1});
    CHECK(all.confusions[0].samples == 2);
    CHECK(applyFilter(analysis, {.categories = {{"camera", "north"}}}, {}).confusions.size() == 1);
}

TEST_CASE("search, tags and columns filter, and every metric follows") {
    const TemporaryFolder folder;
    const Analysis analysis = pets(folder);
    const RowMarks marks{{1, {{"odd"}}}, {2, {{}, {{"dog"}}}}};
    const auto rowsFor = [&](const Filter& filter) { return rowsToEvaluate(analysis, filter, marks); };
    CHECK(rowsFor({.search = " RE"}) == Rows{1});
    CHECK(rowsFor({.search = "fox"}) == Rows{4});
    CHECK(rowsFor({.search = "odd"}) == Rows{1});
    CHECK(rowsFor({.tag = "odd"}) == Rows{1});
    CHECK(rowsFor({.tag = ""}) == Rows{1, 2});
    CHECK(rowsFor({.categories = {{"camera", "west"}}}) == Rows{});
    CHECK_FALSE(rowsFor({.group = Group::Rejected, .order = Order::ByName}));

    const Analysis north = narrowed(analysis, rowsFor({.categories = {{"camera", "north"}}}).value());
    CHECK(north.evaluation.accuracy.value() == near(2. / 3));
    CHECK(north.evaluation.scores.ada.value() == near((1 + .5 + 0) / 3));
    CHECK(north.evaluation.scores.meanSize.value() == near(4. / 3));
    CHECK(north.evaluation.curve.at(.34).kept.ada.value() == near(.5));
    CHECK(shareUnderSameThreshold(north, .34, analysis) == .5);  // the three pairs
    CHECK_FALSE(narrowed(analysis, {}).evaluation.scores.meanSize);
}

TEST_CASE("a selection becomes the reference set, and its samples keep their keys and columns") {
    const TemporaryFolder folder;
    pets(folder);
    const Study study = openStudy({.data = folder / "pets.csv", .referenceSamples = {"data:zed", "data:rex"}});
    CHECK(idsOf(study) == Words{"rex", "zed", "tom", "kit", "lou", "fay"});
    CHECK(study.reference()->size() == 2);
    const std::size_t zed = study.sampleNamed("zed");
    CHECK(study.setOf(zed).role == Role::Reference);
    CHECK(study.keyOf(zed) == "data:zed");
    CHECK(study.outputs().logits(zed, 2) == 9);
    CHECK(study.categories().at(0).at(study.sampleNamed("rex")) == "south");
    CHECK_THROWS_WITH(withReference(study, {"data:tom", "data:kit", "data:lou", "data:fay", "data:rex", "data:zed"}),
                      Contains("all the data"));
}

TEST_CASE("an added image is judged without a new fit, as it would be on reopening, and changes no metric") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 60);
    const Analysis before = analyseSpec(spec);
    spec.added = {folder / "a/x.ppm", folder / "broken.png", folder / "b/x.ppm"};
    writePlainImage(spec.added[0], {200, 40, 40});
    writePlainImage(spec.added[2], {255, 255, 255});
    const Analysis after =
        analyseAdded(before, std::make_shared<const Study>(withAddedImages(*before.study, spec.added, true, {})));
    CHECK(after.run->fitted == before.run->fitted);
    CHECK(idsOf(*after.study).back() == "x.ppm (2)");
    CHECK(after.study->skipped.size() == 1);
    CHECK(ClassSet(after.decisions.set(180)) == ClassSet{0});
    CHECK(after.verdict(181) == Verdict::Unknown);
    CHECK(after.evaluation.scores.emptyRate == before.evaluation.scores.emptyRate);
    CHECK(after.beliefs().masses() == analyseSpec(spec).beliefs().masses());
}

TEST_CASE("a selection exports as CSV and as copies, and no file is changed") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 2);
    const ExportedSelection selection{std::make_shared<const Analysis>(analyseSpec(spec, {.method = "msp"})),
                                      {4, 0, 2},
                                      {},
                                      {{0, {{"=cmd", "../up"}, {{"red"}}}}},
                                      spec};
    exportCsv(selection, folder / "out.csv");
    CHECK_THAT(readFile(folder / "out.csv"),
               Contains("duplicate_of\nred/0.ppm,red,") && Contains(",data,\"../up;=cmd\",red,0,\ngreen/0.ppm"));

    for (int round = 0; round < 2; ++round) CHECK(exportCopies(selection, FolderBy::Label, folder / "out").count == 3);
    CHECK(readFile(folder / "out/red/0.ppm") == readFile(spec.data / "red/0.ppm"));
    CHECK(readFile(folder / "out/red/0 (2).ppm") == readFile(spec.data / "blue/0.ppm"));
    CHECK_FALSE(fs::exists(folder / "out/red/0 (3).ppm"));
    CHECK(exportCopies(selection, FolderBy::Tag, folder / "tags").count == 4);
    CHECK(fs::exists(folder / "tags/_.._up/0.ppm"));

    CHECK_THROWS_WITH(exportCopies(selection, FolderBy::Label, spec.data), Contains("which the study reads"));
    CHECK_THROWS_WITH(exportCsv(selection, spec.classes), Contains("which the study reads"));
}

TEST_CASE("a scatter shows two columns as they are, or all by PCA whatever their units") {
    const TemporaryFolder folder;
    writeFile(folder / "table.csv", "a,b,class\n1,1000,x\n2,2000,y\n3,3000,x\n");
    const Study study = openStudy({.data = folder / "table.csv", .table = {TableKind::Attributes}});
    CHECK(scatterOfColumns(study, 1, 0).positions == matrixOf({{1000, 1}, {2000, 2}, {3000, 3}}));
    CHECK(std::abs(scatterByPca(study).positions(0, 0)) == near(std::sqrt(3), 1e-5));
}

}  // namespace beliefscope::test
