#include "core/run/network_view.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/rows.h"
#include "core/base/statistics.h"
#include "core/inference/torch/resize.h"
#include "core/io/images/image_source.h"

namespace beliefscope {
namespace {

constexpr double kMostPixelsResized = 1 << 26;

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

/// A smaller image is padded with black.
int cropStart(int available, int wanted, const Preprocessing& steps) {
    if (available < wanted || steps.cropOffset == CropOffset::Down) return (available - wanted) / 2;
    return static_cast<int>(std::nearbyint((available - wanted) / 2.0));
}

float forChannel(const std::vector<float>& values, int channel, float neutral) {
    return values.empty() ? neutral : values[values.size() == 1 ? 0 : channel];
}

/// Passes a dozen of the images to `take`, until it returns false. Unreadable ones are reported when the images are
/// run.
void lookAtSome(const std::vector<ImageSource>& images, const std::function<bool(const Image&)>& take) {
    for (const std::size_t index : subsample(12, rowRange(0, images.size()))) {
        try {
            if (!take(images[index].load())) return;
        } catch (const InputError&) {
            continue;
        }
    }
}

}  // namespace

Image networkView(const Image& rgb, const Preprocessing& steps, int channels) {
    const Size wanted = steps.size.value();
    const Size before = sizeBeforeCrop(rgb.size, steps, wanted);
    const Interpolation interpolation = steps.interpolation.value_or(Interpolation::Bilinear);
    const Image image =
        channels == 1 ? resized(toGrey(rgb), before, interpolation) : resized(rgb, before, interpolation);
    const int top = cropStart(before.height, wanted.height, steps);
    const int left = cropStart(before.width, wanted.width, steps);

    Image view{wanted, channels,
               std::vector<std::uint8_t>(static_cast<std::size_t>(channels) * wanted.height * wanted.width),
               image.range};
    if (!image.deep.empty()) view.deep.resize(view.pixels.size());
    const int first = std::max(0, left);
    const int width = std::min(before.width, left + wanted.width) - first;
    for (int y = std::max(0, top); y < std::min(before.height, top + wanted.height); ++y) {
        const std::size_t from = image.indexOf(y, first);
        const std::size_t to = view.indexOf(y - top, first - left);
        std::copy_n(&image.pixels[from], width * channels, &view.pixels[to]);
        if (!image.deep.empty()) std::copy_n(&image.deep[from], width * channels, &view.deep[to]);
    }
    return view;
}

Bounds areaOfView(Size image, const Preprocessing& steps) {
    const Size wanted = steps.size.value();
    const Size before = sizeBeforeCrop(image, steps, wanted);
    const double top = cropStart(before.height, wanted.height, steps);
    const double left = cropStart(before.width, wanted.width, steps);
    return {{left / before.width, top / before.height},
            {(left + wanted.width) / before.width, (top + wanted.height) / before.height}};
}

std::vector<float> normalised(const Image& view, const Preprocessing& steps) {
    std::vector<float> input(view.pixels.size());
    auto next = input.begin();
    for (int channel = 0; channel < view.channels; ++channel) {
        const float mean = forChannel(steps.mean, channel, 0);
        const float deviation = forChannel(steps.deviation, channel, 1);
        for (std::size_t i = channel; i < view.pixels.size(); i += view.channels)
            *next++ = (shareOfWhite(view, i, steps) - mean) / deviation;
    }
    return input;
}

std::optional<std::string> warningAboutDepth(const std::vector<ImageSource>& images, const Preprocessing& steps) {
    // A deviation this small already allows for a camera with fewer bits.
    if (steps.white || (!steps.deviation.empty() && steps.deviation.front() < 0.07F)) return std::nullopt;
    DeepRange range{0, 0};
    lookAtSome(images, [&](const Image& image) {
        range = image.range ? DeepRange{std::max(range.top, image.range->top), image.range->white} : DeepRange{0, 0};
        return image.range.has_value();
    });
    if (range.top <= range.white && 3 * range.top >= range.white) return std::nullopt;
    return fmt::format(
        "White is taken to be {0:.0f}, and the images' values reach up to {1:.0f}. If the model was trained on "
        "values divided by {1:.0f}, set white to that, with --white or in the Open dialog.",
        range.white, range.top);
}

std::optional<double> shareLostToCrop(const std::vector<ImageSource>& images, Size size) {
    std::vector<double> shares;
    lookAtSome(images, [&](const Image& image) {
        const double ratio = 1.0 * image.size.width * size.height / (1.0 * image.size.height * size.width);
        shares.push_back(1 - std::min(ratio, 1 / ratio));
        return true;
    });
    return mean(shares) > 0.15 ? std::optional(mean(shares)) : std::nullopt;
}

std::optional<std::string> warningAboutCrop(const std::vector<ImageSource>& images, const Preprocessing& steps) {
    const auto lost = steps.fit == Fit::Squash ? std::nullopt : shareLostToCrop(images, steps.size.value());
    if (!lost) return std::nullopt;
    return fmt::format(
        "The centre crop leaves out about {:.0f}% of each image, and whatever is there. Squashing keeps it all.",
        100 * *lost);
}

}  // namespace beliefscope
