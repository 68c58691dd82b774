#include "core/data/preprocessing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/data/image_source.h"
#include "core/network/resize.h"

namespace beliefscope {
namespace {

constexpr double kMostPixelsResized = 1 << 26;

std::vector<float> parseChannels(std::string_view text, const char* what) {
    std::vector<float> values;
    const auto parts = split(text, ',');
    for (const std::string_view part : parts) {
        const auto value = parseNumber<float>(trimmed(part));
        if (value && std::isfinite(*value)) values.push_back(*value);
    }
    if (values.size() == parts.size() && (values.size() == 1 || values.size() == 3)) return values;
    throw UsageError(fmt::format("the {} must be one number or three, like 0.485,0.456,0.406, not \"{}\"", what, text));
}

Size sizeBeforeCrop(Size image, const Preprocessing& steps, Size wanted) {
    if (steps.fit == Fit::Squash) return steps.resize ? Size{*steps.resize, *steps.resize} : wanted;
    const bool byHeight = steps.resize ? image.height <= image.width
                                       : 1.0 * wanted.height * image.width >= 1.0 * wanted.width * image.height;
    const double side = steps.resize.value_or(byHeight ? wanted.height : wanted.width);
    // torchvision truncates the other side.
    const double other = std::floor(byHeight ? side * image.width / image.height : side * image.height / image.width);
    if (side * other > kMostPixelsResized) throw InputError("the image is too long and thin to resize");
    const Size size{static_cast<int>(side), static_cast<int>(other)};
    return byHeight ? size : Size{size.width, size.height};
}

/// torchvision rounds half to even, and pads a smaller image with black.
int cropOffset(int available, int wanted) {
    return available < wanted ? -((wanted - available) / 2)
                              : static_cast<int>(std::nearbyint((available - wanted) / 2.0));
}

float forChannel(const std::vector<float>& values, int channel, float neutral) {
    return values.empty() ? neutral : values[values.size() == 1 ? 0 : channel];
}

}  // namespace

std::string Preprocessing::description() const {
    std::string text = size ? fmt::format("{}×{}", size->height, size->width) : "size not given";
    if (resize) text += fmt::format(" from {}", *resize);
    text += fit == Fit::Crop ? ", centre crop" : ", squashed";
    if (interpolation == Interpolation::Bicubic) text += ", bicubic";
    if (!mean.empty()) text += fmt::format(", mean {}", fmt::join(mean, " "));
    if (!deviation.empty()) text += fmt::format(", std {}", fmt::join(deviation, " "));
    return text;
}

int parseSide(std::string_view text) {
    const auto side = parseNumber<int>(trimmed(text));
    if (side && *side >= 1 && *side <= kLargestInputSide) return *side;
    throw UsageError(fmt::format("an image side must be from 1 to {} pixels, not \"{}\"", kLargestInputSide, text));
}

Size parseSize(std::string_view text) {
    for (const std::string_view times : {"x", "X", "×"}) {
        const std::size_t at = text.find(times);
        if (at != std::string_view::npos)
            return {parseSide(text.substr(0, at)), parseSide(text.substr(at + times.size()))};
    }
    return {parseSide(text), parseSide(text)};
}

std::vector<float> parseMean(std::string_view text) {
    return parseChannels(text, "mean");
}

std::vector<float> parseDeviation(std::string_view text) {
    std::vector<float> values = parseChannels(text, "standard deviation");
    if (*std::min_element(values.begin(), values.end()) > 0) return values;
    throw UsageError(fmt::format("the standard deviation must be above 0, not \"{}\"", text));
}

std::vector<float> preprocess(const Image& rgb, const Preprocessing& steps, int channels) {
    const Size wanted = steps.size.value();
    const Size before = sizeBeforeCrop(rgb.size, steps, wanted);
    const Image image =
        channels == 1 ? resized(toGrey(rgb), before, steps.interpolation) : resized(rgb, before, steps.interpolation);
    const int top = cropOffset(before.height, wanted.height);
    const int left = cropOffset(before.width, wanted.width);

    std::vector<float> input(static_cast<std::size_t>(channels) * wanted.height * wanted.width);
    auto next = input.begin();
    for (int channel = 0; channel < channels; ++channel) {
        const float mean = forChannel(steps.mean, channel, 0);
        const float deviation = forChannel(steps.deviation, channel, 1);
        for (int y = top; y < top + wanted.height; ++y) {
            for (int x = left; x < left + wanted.width; ++x) {
                const bool isInside = y >= 0 && y < before.height && x >= 0 && x < before.width;
                const float level = isInside ? static_cast<float>(image.at(y, x, channel)) : 0;
                *next++ = (level / 255 - mean) / deviation;
            }
        }
    }
    return input;
}

}  // namespace beliefscope
