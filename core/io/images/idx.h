#pragma once

#include <filesystem>

#include "core/io/images/image_source.h"

namespace beliefscope {

// IDX is the format of MNIST and its relatives. These files may be gzipped.

/// Recognises an IDX file by its first bytes.
bool isIdxFile(const std::filesystem::path& file);

std::vector<ImageSource> readIdxImages(const std::filesystem::path& file);
std::vector<int> readIdxLabels(const std::filesystem::path& file);

/// Returns the label file next to an image file, such as "t10k-labels-idx1-ubyte" for "t10k-images-idx3-ubyte". The
/// path is empty if there is none.
std::filesystem::path idxLabelsBeside(const std::filesystem::path& images);

}  // namespace beliefscope
