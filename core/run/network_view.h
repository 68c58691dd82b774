#pragma once

#include "core/io/images/preprocessing.h"

namespace beliefscope {

/// An RGB image, resized and cropped for a network that takes `channels` channels. `steps` must have a size.
Image networkView(const Image& rgb, const Preprocessing& steps, int channels);
/// Returns the network's input for a view, as channels × height × width.
std::vector<float> normalised(const Image& view, const Preprocessing& steps);

inline std::vector<float> preprocess(const Image& rgb, const Preprocessing& steps, int channels) {
    return normalised(networkView(rgb, steps, channels), steps);
}

}  // namespace beliefscope
