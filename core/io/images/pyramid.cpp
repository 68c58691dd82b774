#include "core/io/images/pyramid.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/io/images/opencv_image.h"

namespace beliefscope {
namespace {

constexpr int kSmallestSide = 512;

Image halved(const Image& image) {
    const Size size{(image.size.height + 1) / 2, (image.size.width + 1) / 2};
    Image half{size, image.channels,
               std::vector<std::uint8_t>(static_cast<std::size_t>(size.height) * size.width * image.channels)};
    cv::Mat target = viewOf(half);
    // At about half the size, each pixel is then a mean of four.
    cv::resize(viewOf(image), target, target.size(), 0, 0, cv::INTER_LINEAR);
    return half;
}

}  // namespace

Pyramid::Pyramid(Image image) {
    levels_.push_back(std::move(image));
    while (std::max(levels_.back().size.height, levels_.back().size.width) > kSmallestSide)
        levels_.push_back(halved(levels_.back()));
    std::array<std::size_t, 256> upTo{};
    for (const std::uint8_t value : levels_.back().pixels) ++upTo[value];
    std::partial_sum(upTo.begin(), upTo.end(), upTo.begin());
    const auto levelAt = [&](std::size_t count) {
        return static_cast<int>(std::ranges::upper_bound(upTo, count) - upTo.begin());
    };
    usedRange_ = {levelAt(upTo.back() / 200), levelAt(upTo.back() - 1 - upTo.back() / 200)};
}

const Image& Pyramid::levelFor(double zoom) const {
    std::size_t level = 0;
    while (level + 1 < levels_.size() && levels_[level + 1].size.width >= zoom * original().size.width &&
           levels_[level + 1].size.height >= zoom * original().size.height)
        ++level;
    return levels_[level];
}

}  // namespace beliefscope
