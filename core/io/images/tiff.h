#pragma once
// This header is private to core/io, because it includes OpenCV.

#include <opencv2/core.hpp>

#include <optional>
#include <string>

namespace beliefscope {

/// The values of a decoded file, grey or RGB, of any depth.
struct Decoded {
    cv::Mat values;
    /// The value of white.
    float white = 255;
    /// As in EXIF, from 1 to 8. It has not been applied.
    int orientation = 1;
};

/// Reads the TIFF files that OpenCV misreads: those of more than 8 bits, and those with more channels than colours.
/// It returns nothing for any other file. Throws InputError, without the file's name, if one cannot be used.
std::optional<Decoded> readUnusualTiff(const std::string& file);

}  // namespace beliefscope
