#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/methods/catalogue.h"
#include "core/run/open_study.h"
#include "core/teach/datasets.h"
#include "core/teach/snapshot.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Snapshot trained(const PointSet& points, int steps, const Settings& settings = {.method = "pcbs"},
                 const NetworkRecipe& recipe = {}) {
    LiveNetwork network(points, recipe, 0);
    network.trainUpTo(steps, points);
    return takeSnapshot(network, points, {settings});
}

double accuracyOf(const Snapshot& snapshot) {
    return snapshot.maps[0]->analysis->evaluation.accuracy.value();
}

PointSet pointsOfTable(const std::string& content, const std::string& across = {}) {
    const TemporaryFolder folder;
    writeFile(folder / "table.csv", content);
    return makePoints(resolved({.dataset = "table", .file = folder / "table.csv", .across = across}));
}

}  // namespace

TEST_CASE("each drawn dataset has its classes, follows its seed, and can be learned") {
    const DataRecipe recipe{.dataset = GENERATE("blobs", "moons", "circles", "spirals"),
                            .classCount = GENERATE(2, 3, 10),
                            .pointsPerClass = 60};
    const PointSet points = makePoints(recipe);
    CAPTURE(recipe.dataset, recipe.classCount);
    CHECK(std::ssize(points.classes) == recipe.classCount);
    CHECK(std::ranges::count(points.training.labels, recipe.classCount - 1) == 60);
    CHECK(points.training.points == makePoints(recipe).training.points);
    CHECK(points.training.points != points.test.points);
    DataRecipe other = recipe;
    other.seed = 1;
    CHECK(points.training.points != makePoints(other).training.points);
    CHECK(accuracyOf(trained(points, 800)) > (recipe.classCount < 10 ? .9 : .6));
}

TEST_CASE("noise scatters the points, and outliers move a share of them") {
    const PointSet clean = makePoints({.dataset = "circles", .classCount = 2, .noise = 0});
    for (std::size_t row = 0; row < clean.size(); ++row) {
        const Point p = pointOf(clean.training.points, row);
        REQUIRE(std::hypot(p.x, p.y) == near(clean.training.labels[row] == 0 ? 5. / 3 : 5, 1e-5));
    }
    const PointSet spoiled = makePoints({.dataset = "circles", .classCount = 2, .noise = 0, .outliers = .1});
    const auto isMoved = [&](std::size_t row) {
        return pointOf(clean.training.points, row) != pointOf(spoiled.training.points, row);
    };
    CHECK(std::ranges::count_if(rowRange(0, 400), isMoved) == 40);
}

TEST_CASE("the irises are Fisher's") {
    const PointSet points = makePoints(resolved({.dataset = "iris"}));
    CHECK(points.classes == std::vector<std::string>{"setosa", "versicolor", "virginica"});
    CHECK(points.axisNames.first == "petal length");
    double setosaPetals = 0;
    for (std::size_t row = 0; row < 50; ++row) setosaPetals += points.training.points(row, 0) / 50;
    CHECK(setosaPetals == near(1.462, 1e-5));  // Fisher (1936), table II
    CHECK(accuracyOf(trained(points, 200)) > .95);
}

TEST_CASE("two columns of a table are learned whatever their units") {
    std::string content = "age,height,income,kind\n";
    for (int i = 0; i < 60; ++i)
        content += std::to_string(i % 7) + ",0.00" + std::to_string(100 + i % 11) + "," +
                   std::to_string(500000 + 1000 * i) + (i < 30 ? ",low\n" : ",high\n");
    const PointSet points = pointsOfTable(content + "3,?,510000,low\n");
    CHECK(points.size() == 60);
    CHECK_THAT(points.note, Contains("60 of 61"));
    CHECK(accuracyOf(trained(points, 200)) == 1);
    CHECK(pointsOfTable(content, "age").training.points(5, 0) == 5);
    CHECK_THROWS_WITH(pointsOfTable(content, "weight"), Contains("no column named \"weight\""));
    CHECK_THROWS_WITH(pointsOfTable("x,y,kind\n1.5,2.5,a\n2.5,1.5,a\n"), Contains("2 to 10 classes"));
}

TEST_CASE("points are added, moved and erased, and the second draw then no longer counts") {
    PointSet points = makePoints({.dataset = "blobs", .classCount = 2, .pointsPerClass = 5});
    points.add({100, 100}, 1);
    CHECK(points.test.labels.empty());
    points.add({100.9, 101.9}, 1);
    points.move(0, {100, 101.9});
    points.erase({{99, 98}, {101, 102}});
    CHECK(points.size() == 10);
    CHECK(points.training.points(9, 0) == 100.9F);  // in the brush's box, but not in its ellipse
    for (std::size_t i = 0; i < kMostPlaygroundPoints; ++i) points.add({}, 0);
    CHECK(points.size() == kMostPlaygroundPoints);
}

TEST_CASE("the playground trains the four-class demo's network, however its steps are grouped") {
    const Loss loss = GENERATE(Loss::CrossEntropy, Loss::ContrastiveCenter);
    const PointSet points = makePoints({});
    LiveNetwork network(points, {.loss = loss}, 0);
    const Matrix<float> untrained = allOf(network.study(points).outputs().logits);
    double firstLoss = 0;
    for (std::size_t row = 0; row < 800; ++row) firstLoss -= std::log(softmax(untrained.row(row))[row / 200]) / 800;
    for (const int step : {1, 2, 37, 37, 399, 400}) network.trainUpTo(step, points);
    const Study demo = openStudy({.demo = "four-class", .demoLoss = loss});
    CHECK(largestDifference(allOf(network.study(points).outputs().logits).values(),
                            allOf(demo.outputs().logits).values()) < 1e-3);
    CHECK(network.history().training.size() == 400);
    CHECK(network.history().test.size() == 40);
    CHECK(network.history().training.front().crossEntropy == near(firstLoss, 1e-5));
    CHECK((network.history().training.back().centre > 0) == (loss == Loss::ContrastiveCenter));
}

TEST_CASE("every method draws and works out any few painted points") {
    std::vector<Method> methods = methodCatalogue();
    std::erase_if(methods, [](const Method& one) {
        return one.passes || one.needs.evidence || one.needs.prototypes;
    });  // it has no such model
    const Method method = GENERATE_COPY(from_range(methods));
    std::mt19937_64 random(GENERATE(0, 1, 2));
    PointSet points = makePoints({.dataset = "blank", .classCount = 2 + static_cast<int>(random() % 9)});
    LiveNetwork network(points, {.layers = static_cast<int>(random() % 3), .width = 2}, 0);
    for (int count = 0; count < 14; ++count) {
        network.trainUpTo(count, points);
        const Snapshot snapshot =
            takeSnapshot(network, points, {.settings = {.method = method.name}, .layer = {MapLayer::Kind::Novelty}});
        REQUIRE((snapshot.maps[0] != nullptr) == (count >= 2));
        if (snapshot.maps[0]) {
            const WorkedExample working = workOut(*snapshot.maps[0], {1, 1});
            REQUIRE_FALSE(working.ofMethod.empty());
            for (const WorkedStep& step : working.ofMethod) REQUIRE_THAT(joined(step.lines), !Contains("nan"));
        }
        points.add({static_cast<double>(random() % 3), 0}, static_cast<int>(random() % points.classes.size()));
    }
}

TEST_CASE("the probe's working leads from the bells to the decision") {
    const Snapshot snapshot = trained(makePoints({}), 400);
    const Study& study = *snapshot.maps[0]->analysis->study;
    const std::size_t row = GENERATE(800, 1111, 1599);
    const WorkedExample working = workOut(*snapshot.maps[0], pointOf(study.points(), row));
    CHECK(largestDifference(working.logits, study.outputs().logits.select(Rows{row}).values()) < 1e-4);
    CHECK(ClassSet(working.decided).matches(snapshot.maps[0]->analysis->decisions.set(row)));
    double below = 0;
    for (auto stair = working.staircase.rbegin(); stair != working.staircase.rend(); ++stair) {
        const auto heights = working.heights.row(stair->classIndex);
        CHECK(stair->possibility == near((heights[0] + heights[1] + heights[2] + heights[3]) / 4, 1e-5));
        CHECK(stair->mass == near(stair->possibility - std::exchange(below, stair->possibility), 1e-5));
    }
    CHECK(working.masses.lines.size() == 5);

    // At q = 0.05 a bell is over half its height on 90% of its histogram.
    const BellGrid::Cell& cell = snapshot.bells.cells.at(2).at(1);
    double covered = 0;
    double all = 0;
    for (std::size_t bin = 0; bin < BellGrid::kBins; ++bin) {
        all += cell.histogram[bin];
        if (cell.curve[4 * bin + 2] > .5) covered += cell.histogram[bin];
    }
    CHECK(covered / all == near(.9, .07));
}

}  // namespace beliefscope::test
