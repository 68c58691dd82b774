#pragma once

#include "core/base/image.h"

namespace beliefscope {

/// Returns whether the content is a GIF or an animated WebP. OpenCV decodes neither.
bool isAnimation(std::string_view content);

/// Decodes the first frame as RGBA, or returns nothing if it is damaged. Throws InputError, with no file name, if it
/// has more than `mostPixels` pixels.
std::optional<Image> firstFrame(std::string_view content, std::int64_t mostPixels);

}  // namespace beliefscope
