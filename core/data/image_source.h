#pragma once

#include <memory>
#include <string>

#include "core/base/image.h"

namespace beliefscope {

/// Where a sample's picture is: in a file, in memory, or nowhere.
struct ImageSource {
    std::string file;
    std::shared_ptr<const Image> pixels;

    bool exists() const { return pixels || !file.empty(); }
    /// 8-bit RGB, turned as its EXIF data says. Throws InputError with the file and the cause.
    Image load() const;
};

/// Pillow's weights for the three channels.
Image toGrey(const Image& rgb);

}  // namespace beliefscope
