#pragma once

#include <filesystem>

#include "core/io/images/image_source.h"

namespace beliefscope {

// IDX is the format of MNIST and its relatives. These files may be gzipped.

/// By its first bytes.
bool isIdxFile(const std::filesystem::path& file);

std::vector<ImageSource> readIdxImages(const std::filesystem::path& file);
std::vector<int> readIdxLabels(const std::filesystem::path& file);

/// "t10k-labels-idx1-ubyte" for "t10k-images-idx3-ubyte", where that is there.
std::filesystem::path idxLabelsBeside(const std::filesystem::path& images);

}  // namespace beliefscope
