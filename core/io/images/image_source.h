#pragma once

#include <memory>

#include "core/base/image.h"

namespace beliefscope {

/// Where a sample's picture is: in a file, in memory, or nowhere.
struct ImageSource {
    std::string file;
    std::shared_ptr<const Image> pixels;
    /// Whether to apply the EXIF orientation. torchvision does not apply it.
    bool followsExif = true;
    /// An attacked copy, already resized, that the network sees instead of the original. It is usually null.
    std::shared_ptr<const Image> view;

    /// The file's `stampOf` when the network saw it, or 0.
    std::uint64_t stamp = 0;

    /// Returns whether the file is no longer the one that the network saw.
    bool hasChanged() const;
    bool exists() const { return pixels || !file.empty(); }
    /// Loads the image as RGB. For an animation, it loads the first frame. Throws an InputError that gives the
    /// file and the cause.
    Image load() const;
};

/// Returns a number made from a file's size and time of change. It is 0 if there is no such file.
std::uint64_t stampOf(const std::string& file);

Image cropped(const Image& image, int top, int left, Size size);

/// Converts to grey with the same channel weights as Pillow.
Image toGrey(const Image& rgb);

std::string encodePng(const Image& image);

}  // namespace beliefscope
