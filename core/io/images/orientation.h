#pragma once

#include <optional>
#include <string_view>

namespace beliefscope {

/// Returns the EXIF orientation of a JPEG or a WebP file, from 1 to 8. OpenCV misses it in WebP, and in a JPEG that has
/// XMP first. It returns nothing for the other formats, which OpenCV turns itself.
std::optional<int> orientationOf(std::string_view content);

}  // namespace beliefscope
