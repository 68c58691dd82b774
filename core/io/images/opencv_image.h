#pragma once
// This header is private to core/io, because it includes OpenCV.

#include <opencv2/core.hpp>

#include "core/base/image.h"

namespace beliefscope {

/// Wraps the image's pixels without copying them. The result may be written to only if the image may.
inline cv::Mat viewOf(const Image& image) {
    return {image.size.height, image.size.width, CV_8UC(image.channels),
            const_cast<std::uint8_t*>(image.pixels.data())};
}

inline Image imageOf(const cv::Mat& continuous) {
    return {{continuous.rows, continuous.cols}, continuous.channels(), {continuous.datastart, continuous.dataend}};
}

}  // namespace beliefscope
