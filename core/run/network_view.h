#pragma once

#include "core/io/images/image_source.h"
#include "core/io/images/preprocessing.h"
#include "core/map/grid.h"

namespace beliefscope {

/// An RGB image, resized and cropped for a network that takes `channels` channels. `steps` must have a size.
Image networkView(const Image& rgb, const Preprocessing& steps, int channels);
/// Returns the part of an image that its view shows, in shares of its width and height from the top left corner. It
/// reaches past the image if the view is padded.
Bounds areaOfView(Size image, const Preprocessing& steps);

/// Returns one value of an image as a share of white, at the file's own precision.
inline float shareOfWhite(const Image& image, std::size_t index, const Preprocessing& steps) {
    const float level = static_cast<float>(image.pixels[index]) / 255;
    if (!image.range) return level;
    return (image.deep.empty() ? level * image.range->top : image.deep[index]) /
           steps.white.value_or(image.range->white);
}
/// Returns a warning if the images have more than 8 bits, and do not fit the range that is assumed for them.
std::optional<std::string> warningAboutDepth(const std::vector<ImageSource>& images, const Preprocessing& steps);

/// Returns the network's input for a view, as channels × height × width.
std::vector<float> normalised(const Image& view, const Preprocessing& steps);

inline std::vector<float> preprocess(const Image& rgb, const Preprocessing& steps, int channels) {
    return normalised(networkView(rgb, steps, channels), steps);
}

/// Returns the share of an image that a centre crop to `size` leaves out because of its shape, averaged over a dozen of
/// the images. It returns nothing if that is too little to matter.
std::optional<double> shareLostToCrop(const std::vector<ImageSource>& images, Size size);

/// Returns a warning if these steps crop much of the images.
std::optional<std::string> warningAboutCrop(const std::vector<ImageSource>& images, const Preprocessing& steps);

}  // namespace beliefscope
