#pragma once

#include "core/base/image.h"

namespace beliefscope {

/// Antialiased as Pillow's resize is, and so as most models were trained. OpenCV's can be 165 grey levels off.
Image resized(const Image& image, Size size, Interpolation interpolation);

}  // namespace beliefscope
