// For speed.py: times ECM's iterations on the points of an .npy file, from its first rows as prototypes, and
// writes the masses that the last one used.
//
//     cluster_bench POINTS.npy CLUSTERS ITERATIONS MASSES.npy

#include <fmt/core.h>

#include <chrono>

#include "core/base/files.h"
#include "core/base/rows.h"
#include "core/cluster/ecm.h"
#include "core/cluster/focal_sets.h"
#include "core/io/arrays/npy.h"
#include "core/io/arrays/saved_outputs.h"

int main(int argc, char** argv) try {
    using namespace beliefscope;
    if (argc != 5) throw UsageError("cluster_bench POINTS.npy CLUSTERS ITERATIONS MASSES.npy");
    const Matrix<double> points = readNpyTable(argv[1]).as<double>();
    const int clusters = std::stoi(argv[2]);
    const int iterations = std::stoi(argv[3]);
    const Ecm start{allSets(clusters), points.select(rowRange(0, clusters))};

    std::vector<double> seconds;
    Ecm beforeLast = start;
    for (int repeat = 0; repeat < 101; ++repeat) {
        Ecm model = start;
        const auto begin = std::chrono::steady_clock::now();
        for (int iteration = 0; iteration < iterations; ++iteration) {
            beforeLast.prototypes = model.prototypes;
            model.step(points);
        }
        seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count() / iterations);
    }
    std::ranges::sort(seconds);
    writeFile(argv[4], NpyArray::of(beforeLast.massesAt(points).as<float>()).serialised());
    fmt::print("{}\n", seconds[seconds.size() / 2]);
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
