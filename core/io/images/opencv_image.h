#pragma once
// This header is private to core/io, because it includes OpenCV.

#include <opencv2/core.hpp>

#include "core/base/image.h"

namespace beliefscope {

// These wrap an image's values without copying them. The result may be written to only if the image may.

inline cv::Mat viewOf(const Image& image) {
    return {image.size.height, image.size.width, CV_8UC(image.channels),
            const_cast<std::uint8_t*>(image.pixels.data())};
}

inline cv::Mat deepViewOf(const Image& image) {
    return {image.size.height, image.size.width, CV_32FC(image.channels), const_cast<float*>(image.deep.data())};
}

inline Image imageOf(const cv::Mat& continuous, std::optional<DeepRange> range = {}) {
    return {
        {continuous.rows, continuous.cols}, continuous.channels(), {continuous.datastart, continuous.dataend}, range};
}

/// Applies `change`, which returns a continuous matrix, to the pixels and to any deep values.
inline Image transformed(const Image& image, const auto& change) {
    Image result = imageOf(change(viewOf(image)), image.range);
    if (image.deep.empty()) return result;
    const cv::Mat deep = change(deepViewOf(image));
    result.deep.assign(deep.ptr<float>(), deep.ptr<float>() + result.pixels.size());
    return result;
}

}  // namespace beliefscope
