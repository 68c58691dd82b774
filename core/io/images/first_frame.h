#pragma once

#include <optional>
#include <string_view>

#include "core/base/image.h"

namespace beliefscope {

/// GIF and animated WebP, which OpenCV does not decode.
bool isAnimation(std::string_view content);

/// In RGBA; nothing where it is damaged. Throws InputError, with no file name, past `mostPixels`.
std::optional<Image> firstFrame(std::string_view content, std::int64_t mostPixels);

}  // namespace beliefscope
