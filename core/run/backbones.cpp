#include "core/run/backbones.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "core/base/folders.h"
#include "core/base/parallel.h"
#include "core/base/paths.h"
#include "core/learn/perceptron.h"

namespace beliefscope {
namespace {

/// The share of a plain matrix product's speed that a whole network reaches.
constexpr double kNetworkEfficiency = 0.7;

double operationsPerSecond() {
    constexpr std::size_t kSide = 512;
    const LinearLayer layer{Matrix<float>(kSide, kSide), std::vector<float>(kSide)};
    const Matrix<float> inputs(kSide, kSide);
    std::chrono::duration<double> least = std::chrono::hours(1);
    for (int trial = 0; trial < 8; ++trial) {
        const auto start = std::chrono::steady_clock::now();
        parallelFor(coreCount(), 1, {}, [&](std::size_t /*begin*/, std::size_t /*end*/) { layer.map(inputs); });
        least = std::min<std::chrono::duration<double>>(least, std::chrono::steady_clock::now() - start);
    }
    return 2 * std::pow(kSide, 3) * coreCount() / least.count();
}

}  // namespace

ModelCost Backbone::costAt(int otherSide) const {
    return {cost.bytes, cost.operations * std::pow(otherSide / 224.0, 2)};
}

const std::vector<Backbone>& backboneCatalogue() {
    static const std::vector<Backbone> all{
        {"facebook/dinov2-small",
         "DINOv2-small",
         "A good first choice for surfaces and textures.",
         154,
         {88.2e6, 12.2e9}},
        {"timm/resnet18.a1_in1k",
         "ResNet-18",
         "Smaller and quicker, and it usually needs more labels.",
         224,
         {46.8e6, 3.63e9}},
    };
    return all;
}

fs::path backboneFile(const std::string& source, int side) {
    std::string name = source;
    std::ranges::replace(name, '/', '-');
    return modelsFolder() / fmt::format("backbone-{}-{}.pt", name, side);
}

fs::path fetchBackbone(const std::string& source, int side, const Job& job) {
    fs::path file = backboneFile(source, side);
    if (!isThere(file))
        importModel({.source = source, .out = file, .preprocessing = {.size = Size{side, side}, .fit = Fit::Squash}},
                    job);
    return file;
}

double imagesPerSecond(const ModelCost& cost) {
    static const double speed = operationsPerSecond();
    return kNetworkEfficiency * speed / cost.operations;
}

}  // namespace beliefscope
