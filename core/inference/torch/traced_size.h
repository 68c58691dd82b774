#pragma once

#include "core/base/image.h"

namespace beliefscope {

/// Returns the size of the example image that a model was traced with, if its file records one. Most convolutional
/// networks run at any size, so this is the only sign of which size is right.
std::optional<Size> tracedImageSize(const fs::path& model);

}  // namespace beliefscope
