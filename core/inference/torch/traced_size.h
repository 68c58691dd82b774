#pragma once

#include <filesystem>
#include <optional>

#include "core/base/image.h"

namespace beliefscope {

/// The size of the example that a model was traced with, where its file records one. Most convolutional networks run
/// at any size, so this is the only sign of which one is right.
std::optional<Size> tracedImageSize(const std::filesystem::path& model);

}  // namespace beliefscope
