// For speed.py: times PCBS's beliefs for some saved outputs, and writes their possibilities.
//
//     pcbs_bench REFERENCE.npz DATA.npz POSSIBILITIES.npy

#include <fmt/core.h>

#include <chrono>

#include "core/base/files.h"
#include "core/io/arrays/saved_outputs.h"
#include "core/methods/catalogue.h"

int main(int argc, char** argv) try {
    using namespace beliefscope;
    if (argc != 4) throw UsageError("pcbs_bench REFERENCE.npz DATA.npz POSSIBILITIES.npy");
    const SavedOutputs reference = readSavedOutputs(argv[1]);
    const Outputs data = readSavedOutputs(argv[2]).outputs;
    const std::vector<std::string> names(data.classCount());
    const auto fitted =
        findMethod("pcbs").fit({reference.outputs, reference.labels, rowRange(0, reference.outputs.size()), names});

    std::array<double, 5> seconds{};
    Beliefs beliefs;
    for (double& time : seconds) {
        const auto start = std::chrono::steady_clock::now();
        beliefs = assessAll(*fitted, data).beliefs;
        time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    Matrix<float> possibilities(data.size(), names.size());
    for (std::size_t row = 0; row < data.size(); ++row)
        std::ranges::copy(beliefs.support(row).plausibility, possibilities.row(row).begin());
    writeFile(argv[3], NpyArray::of(possibilities).serialised());
    std::ranges::sort(seconds);
    fmt::print("{}\n", seconds[2]);
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
