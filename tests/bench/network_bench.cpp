// Images a second through the LibTorch back end on each device, beside plain LibTorch calls on the CPU, in one run.
//
//     network_bench [MODEL CHANNELS SIDE]

#include <ATen/ops/from_blob.h>
#include <torch/csrc/jit/serialization/import.h>

#include <chrono>
#include <iostream>
#include <random>

#include "core/inference/torch/gpu.h"
#include "core/inference/torch/tensor_accelerator.h"
#include "core/inference/torch/torch_classifier.h"

namespace {

using namespace beliefscope;

constexpr std::int64_t kImages = 128;

void measure(const std::string& name, const std::function<void()>& runBatch) {
    using Clock = std::chrono::steady_clock;
    for (int warmUp = 0; warmUp < 3; ++warmUp) runBatch();
    const auto start = Clock::now();
    double images = 0;
    for (; Clock::now() - start < std::chrono::seconds(3); images += kImages) runBatch();
    std::cout << name << ": " << std::lround(images / std::chrono::duration<double>(Clock::now() - start).count())
              << " images/s\n";
}

void compare(const std::string& model, std::int64_t channels, std::int64_t side) {
    std::mt19937_64 random(0);
    std::normal_distribution<float> normal;
    Matrix<float> images(kImages, channels * side * side);
    std::generate_n(images.data(), images.values().size(), [&] { return normal(random); });

    for (const Device device : {kCpu, kFirstGpu}) {
        if (device == kFirstGpu && !whyNoGpu().empty()) {
            std::cout << "BeliefScope on cuda: skipped, " << whyNoGpu() << '\n';
            continue;
        }
        const auto network = openTorchScript(model, {{{channels, side, side}}, device});
        measure("BeliefScope on " + device.name(), [&] { network->run(images); });
        const auto halved =
            openTorchScript(model, {.inputShapes = {{channels, side, side}}, .device = device, .prefersHalf = true});
        if (halved->isHalved())
            measure("BeliefScope on " + device.name() + ", in half precision", [&] { halved->run(images); });
    }
    torch::jit::Module plain = torch::jit::load(model, at::kCPU);
    plain.eval();
    const c10::InferenceMode inference;
    measure("plain LibTorch on CPU", [&] {
        plain.forward({at::from_blob(images.data(), {kImages, channels, side, side})});
    });
}

/// As for PCBS with 1,000 classes.
void compareBells() {
    const Matrix<float> ones(1000, 1000, std::vector<float>(1'000'000, 1));
    const Matrix<float> logits(kImages, 1000);
    for (const Device device : {kCpu, kFirstGpu}) {
        if (device == kFirstGpu && !whyNoGpu().empty()) continue;
        const auto sums = acceleratorOn(chooseDevice(device))->hold(BellTable{ones, ones, ones, ones});
        measure("a million bells as tensors on " + device.name(), [&] { sums(logits); });
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc == 4) {
        compare(argv[1], std::stoi(argv[2]), std::stoi(argv[3]));
    } else {
        compare("resources/demos/fashion/model.pt", 1, 28);
        compareBells();
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
