#include "core/map/contours.h"
#include "core/map/pca.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

const Grid kGrid{{{-2, -2}, {2, 2}}, 80};

std::vector<Polyline> contoursOf(const std::function<double(Point)>& field, double level) {
    std::vector<float> values(kGrid.cellCount());
    for (std::size_t cell = 0; cell < values.size(); ++cell)
        values[cell] = static_cast<float>(field(kGrid.centreOf(cell)));
    return traceContours(kGrid, values, level);
}

bool isClosed(const Polyline& line) {
    return line.front().x == line.back().x && line.front().y == line.back().y;
}

}  // namespace

TEST_CASE("a cell's centre lies in that cell") {
    for (const std::size_t cell : {0, 79, 80, 3333, 6399}) CHECK(kGrid.cellAt(kGrid.centreOf(cell)) == cell);
    CHECK(kGrid.centreOf(1).x == near(-1.925));
    CHECK(kGrid.centreOf(1).y == near(-1.975));
    CHECK_FALSE(kGrid.cellAt({2, 0}));
}

TEST_CASE("the contour of a cone is one closed circle") {
    const double sign = GENERATE(1, -1);
    const auto lines = contoursOf([&](Point p) { return sign * std::hypot(p.x - .2, p.y); }, sign * 1.3);
    REQUIRE(lines.size() == 1);
    CHECK(isClosed(lines[0]));
    CHECK(lines[0].size() > 150);
    for (const Point p : lines[0]) REQUIRE(std::hypot(p.x - .2, p.y) == near(1.3, 1e-3));
}

TEST_CASE("the branches of a saddle stay apart, each running from edge to edge") {
    const double level = GENERATE(1e-4, -1e-4);
    const auto lines = contoursOf([](Point p) { return p.x * p.y; }, level);
    REQUIRE(lines.size() == 2);
    for (const Polyline& line : lines) {
        CHECK_FALSE(isClosed(line));
        CHECK(
            std::all_of(line.begin(), line.end(), [&](Point p) { return p.x * line[0].x > 0 && p.y * line[0].y > 0; }));
    }
}

TEST_CASE("contour levels are round, and inside their range") {
    CHECK(largestDifference(roundLevels(0, 1), {.2, .4, .6, .8}) < 1e-12);
    CHECK(roundLevels(-13, 14) == std::vector<double>{-10, -5, 0, 5, 10});
    CHECK(roundLevels(1e20, 1e20).empty());
}

TEST_CASE("PCA agrees with scikit-learn") {
    const Projection projection = projectByPca(oracleSamples().outputs.features, rowRange(0, 60));
    CHECK(largestDifference(projection.positions.values(), oracle("pca")) < 1e-3);
    CHECK(projection.explained == near(oracle("explained")[0], 1e-5));
}

TEST_CASE("PCA places samples that do not vary, or have one feature") {
    CHECK(projectByPca(matrixOf({{1, 2, 3}, {1, 2, 3}}), {0, 1}).positions.values() == std::vector<float>(4));
    CHECK(largestDifference(projectByPca(matrixOf({{1}, {5}}), {0, 1}).positions.values(), {-2, 0, 2, 0}) < 1e-6);
}

}  // namespace beliefscope::test
