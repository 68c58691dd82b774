#pragma once

#include "core/base/enum_names.h"

namespace beliefscope {

struct Size {
    int height = 0;
    int width = 0;

    bool operator==(const Size&) const = default;
};

/// An image of 8-bit pixels, stored row by row. It is grey with one channel and RGB with three.
struct Image {
    Size size;
    int channels = 0;
    std::vector<std::uint8_t> pixels;

    std::size_t indexOf(int y, int x) const { return (static_cast<std::size_t>(y) * size.width + x) * channels; }
    std::uint8_t at(int y, int x, int channel) const { return pixels[indexOf(y, x) + channel]; }
};

enum class Interpolation { Bilinear, Bicubic };
template <>
inline constexpr std::string_view kNames<Interpolation> = "bilinear|bicubic";

}  // namespace beliefscope
