#pragma once

#include <string_view>

namespace beliefscope {

/// EXIF's orientation, 1 to 8, of a WebP file; 1 for any other content. OpenCV applies it to every format but this.
int webpOrientation(std::string_view content);

}  // namespace beliefscope
