#pragma once

#include <optional>

#include "core/base/enum_names.h"

namespace beliefscope {

struct Size {
    int height = 0;
    int width = 0;

    bool operator==(const Size&) const = default;
};

/// What the 8-bit pixels of an image with more bits stand for, in the file's own values.
struct DeepRange {
    /// The value of level 255. It is often far below white, so that a 12-bit image in a 16-bit file can be seen.
    float top = 255;
    /// The largest value that the file's format allows, or 1 for floats.
    float white = 255;
};

/// An image of 8-bit pixels, stored row by row. It is grey with one channel and RGB with three.
struct Image {
    Size size;
    int channels = 0;
    std::vector<std::uint8_t> pixels;
    /// It is set if the file has more than 8 bits a channel.
    std::optional<DeepRange> range;
    /// The file's own values, laid out as the pixels are. It is empty for 8 bits, and once the pixels are altered.
    std::vector<float> deep;

    std::size_t indexOf(int y, int x) const { return (static_cast<std::size_t>(y) * size.width + x) * channels; }
    std::uint8_t at(int y, int x, int channel) const { return pixels[indexOf(y, x) + channel]; }
};

enum class Interpolation { Bilinear, Bicubic };
template <>
inline constexpr std::string_view kNames<Interpolation> = "bilinear|bicubic";

}  // namespace beliefscope
