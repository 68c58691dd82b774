#include "core/inference/torch/resize.h"

#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/_upsample_bilinear2d_aa.h>
#include <ATen/ops/from_blob.h>

namespace beliefscope {

Image resized(const Image& image, Size size, Interpolation interpolation) {
    if (image.size == size) return image;
    const at::Tensor source = at::from_blob(const_cast<std::uint8_t*>(image.pixels.data()),
                                            {1, image.size.height, image.size.width, image.channels}, at::kByte)
                                  .permute({0, 3, 1, 2});
    const std::array<std::int64_t, 2> wanted{size.height, size.width};
    const at::Tensor planes = interpolation == Interpolation::Bilinear
                                  ? at::_upsample_bilinear2d_aa(source, at::IntArrayRef(wanted), false)
                                  : at::_upsample_bicubic2d_aa(source, at::IntArrayRef(wanted), false);
    const at::Tensor result = planes.permute({0, 2, 3, 1}).contiguous();
    const auto* pixels = result.const_data_ptr<std::uint8_t>();
    return {size, image.channels, {pixels, pixels + result.numel()}};
}

}  // namespace beliefscope
