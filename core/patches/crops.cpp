#include "core/patches/crops.h"

#include <algorithm>
#include <cmath>

namespace beliefscope {
namespace {

constexpr std::size_t kMostCrops = 2000;

Size cropSize(Size image, Size input, int scale) {
    return {std::min(image.height, scale * input.height), std::min(image.width, scale * input.width)};
}

std::vector<int> startsAlong(int whole, int part) {
    const auto steps = static_cast<int>(std::ceil((whole - part) / (0.75 * part)));
    std::vector<int> starts{0};
    for (std::int64_t step = 1; step <= steps; ++step)
        starts.push_back(static_cast<int>(step * (whole - part) / steps));
    return starts;
}

}  // namespace

std::vector<int> scanScales(Size image, Size input) {
    const double across = 1.0 * image.width / input.width;
    const double down = 1.0 * image.height / input.height;
    std::vector<int> scales;
    for (int scale = 1; 2 * scale <= std::max(across, down); scale *= 2) {
        const Size size = cropSize(image, input, scale);
        if (startsAlong(image.height, size.height).size() * startsAlong(image.width, size.width).size() > kMostCrops)
            continue;
        // A crop that is higher than a strip would be squashed, so it is offered only as the last resort.
        if (scales.empty() || scale <= std::min(across, down)) scales.push_back(scale);
    }
    return scales;
}

std::vector<Crop> cropsOver(Size image, Size input, int scale) {
    const Size size = cropSize(image, input, scale);
    std::vector<Crop> crops;
    for (const int top : startsAlong(image.height, size.height)) {
        for (const int left : startsAlong(image.width, size.width)) crops.push_back({top, left, size});
    }
    return crops;
}

Crop randomCrop(Size image, Size input, int scale, std::mt19937_64& random) {
    const Size size = cropSize(image, input, scale);
    const int top = std::uniform_int_distribution(0, image.height - size.height)(random);
    return {top, std::uniform_int_distribution(0, image.width - size.width)(random), size};
}

}  // namespace beliefscope
