#pragma once

#include "core/io/images/image_source.h"

namespace beliefscope {

// IDX is the format of MNIST and its relatives. These files may be gzipped.

/// Recognises an IDX file by its first bytes.
bool isIdxFile(const fs::path& file);

std::vector<ImageSource> readIdxImages(const fs::path& file);
std::vector<int> readIdxLabels(const fs::path& file);

/// Returns the label file next to an image file, such as "t10k-labels-idx1-ubyte" for "t10k-images-idx3-ubyte". The
/// path is empty if there is none.
fs::path idxLabelsBeside(const fs::path& images);

}  // namespace beliefscope
