#pragma once

#include <memory>
#include <string>

#include "core/base/image.h"

namespace beliefscope {

/// Where a sample's picture is: in a file, in memory, or nowhere.
struct ImageSource {
    std::string file;
    std::shared_ptr<const Image> pixels;
    /// Whether it is turned as its EXIF data says, which torchvision does not do.
    bool followsExif = true;
    /// What the network sees in its place, already resized: an attacked copy.
    std::shared_ptr<const Image> view;

    bool exists() const { return pixels || !file.empty(); }
    /// 8-bit RGB; of an animation, the first frame. Throws InputError with the file and the cause.
    Image load() const;
};

/// Pillow's weights for the three channels.
Image toGrey(const Image& rgb);

std::string encodePng(const Image& image);

}  // namespace beliefscope
