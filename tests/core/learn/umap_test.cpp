#include "core/learn/umap.h"

#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

std::size_t nearestOf(const Matrix<float>& places, std::span<const float> point, std::size_t without = SIZE_MAX) {
    return std::ranges::min(rowRange(0, places.rows()), {}, [&](std::size_t row) {
        return row == without ? INFINITY : std::hypot(places(row, 0) - point[0], places(row, 1) - point[1]);
    });
}

}  // namespace

TEST_CASE("UMAP keeps twelve clouds apart from any start, and places new points in theirs") {
    const std::uint64_t seed = GENERATE(0, 1, 2);
    const Clouds shape{.samples = 360, .classes = 12, .separation = 8, .seed = seed};
    const Matrix<float> points = drawClouds(shape).outputs.features;
    const Matrix<float> start =
        drawClouds({.samples = 360, .classes = 2, .features = 2, .separation = 0}).outputs.features;
    const Umap umap(points, start, seed);
    const Matrix<float> placed =
        umap.place(drawClouds({.samples = 360, .classes = 12, .separation = 8, .seed = 9}).outputs.features);
    std::array<int, 2> right{};
    for (std::size_t row = 0; row < 360; ++row) {
        right[0] += nearestOf(umap.positions(), umap.positions().row(row), row) % 12 == row % 12 ? 1 : 0;
        right[1] += nearestOf(umap.positions(), placed.row(row)) % 12 == row % 12 ? 1 : 0;
    }
    CHECK(right[0] >= 355);
    CHECK(right[1] >= 355);
    CHECK(Umap(points, start, seed).positions() == umap.positions());
}

TEST_CASE("UMAP gives finite places to points that are all the same, however few") {
    const std::size_t count = GENERATE(1, 2, 3, 40);
    const Umap umap(Matrix<float>(count, 4), Matrix<float>(count, 2), 0);
    for (const Matrix<float>& places : {umap.positions(), umap.place(Matrix<float>(1, 4))})
        CHECK(std::ranges::all_of(places.values(), [](float value) { return std::isfinite(value); }));
}

}  // namespace beliefscope::test
