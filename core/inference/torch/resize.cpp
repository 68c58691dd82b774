#include "core/inference/torch/resize.h"

#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/_upsample_bilinear2d_aa.h>
#include <ATen/ops/from_blob.h>

namespace beliefscope {

namespace {

template <class Value>
std::vector<Value> resizedValues(const std::vector<Value>& values, const Image& image, Size size,
                                 Interpolation interpolation) {
    if (values.empty()) return {};
    const at::Tensor source =
        at::from_blob(const_cast<Value*>(values.data()), {1, image.size.height, image.size.width, image.channels},
                      c10::CppTypeToScalarType<Value>::value)
            .permute({0, 3, 1, 2});
    const std::array<std::int64_t, 2> wanted{size.height, size.width};
    const at::Tensor planes = interpolation == Interpolation::Bilinear
                                  ? at::_upsample_bilinear2d_aa(source, at::IntArrayRef(wanted), false)
                                  : at::_upsample_bicubic2d_aa(source, at::IntArrayRef(wanted), false);
    const at::Tensor result = planes.permute({0, 2, 3, 1}).contiguous();
    return {result.const_data_ptr<Value>(), result.const_data_ptr<Value>() + result.numel()};
}

}  // namespace

Image resized(const Image& image, Size size, Interpolation interpolation) {
    if (image.size == size) return image;
    return {size, image.channels, resizedValues(image.pixels, image, size, interpolation), image.range,
            resizedValues(image.deep, image, size, interpolation)};
}

}  // namespace beliefscope
