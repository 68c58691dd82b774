// For speed.py: lays out the map of neighbours, and prints the seconds that took and then each sample's position.
//
//     layout_bench OUTPUTS.npz SEED

#include <chrono>
#include <iostream>

#include "core/run/open_study.h"
#include "core/study_map/map_layout.h"

int main(int argc, char** argv) try {
    using namespace beliefscope;
    if (argc != 3) throw UsageError("give the saved outputs and a seed");
    const auto study = std::make_shared<const Study>(openStudy({.data = argv[1], .seed = std::stoull(argv[2])}));
    const auto start = std::chrono::steady_clock::now();
    const MapLayout layout = layOutMap(study, {MapSpace::Neighbours});
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
    for (std::size_t row = 0; row < study->size(); ++row)
        std::cout << layout.positions(row, 0) << ' ' << layout.positions(row, 1) << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
