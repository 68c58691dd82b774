// For speed.py: times the search for each data sample's five nearest reference samples, and writes their distances.
//
//     neighbour_bench REFERENCE.npz DATA.npz DISTANCES.npy

#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/rows.h"
#include "core/io/arrays/saved_outputs.h"
#include "core/learn/neighbour_search.h"

int main(int argc, char** argv) try {
    using namespace beliefscope;
    constexpr std::size_t kCount = 5;
    if (argc != 4) throw UsageError("neighbour_bench REFERENCE.npz DATA.npz DISTANCES.npy");
    const Matrix<float> known = readSavedOutputs(argv[1]).outputs.features;
    const Matrix<float> points = readSavedOutputs(argv[2]).outputs.features;

    Matrix<float> distances(points.rows(), kCount);
    std::array<double, 3> seconds{};
    for (double& time : seconds) {
        const auto start = std::chrono::steady_clock::now();
        const NeighbourSearch search(known);
        parallelFor(points.rows(), 240, {}, [&](std::size_t begin, std::size_t end) {
            std::ranges::transform(search.nearestTo(points.select(rowRange(begin, end)), kCount).values(),
                                   distances.row(begin).begin(),
                                   [](const Near& near) { return std::sqrt(near.square); });
        });
        time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    writeFile(argv[3], NpyArray::of(distances).serialised());
    fmt::print("{}\n", std::ranges::min(seconds));
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
