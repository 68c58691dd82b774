#pragma once

#include <string_view>

namespace beliefscope {

/// Returns the EXIF orientation of a WebP file, from 1 to 8, and 1 for any other content. OpenCV applies the
/// orientation itself for every format except WebP.
int webpOrientation(std::string_view content);

}  // namespace beliefscope
