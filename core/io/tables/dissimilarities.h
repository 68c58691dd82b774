#pragma once

#include <string>

#include "core/base/matrix.h"
#include "core/base/paths.h"

namespace beliefscope {

inline constexpr std::size_t kMostMatrixObjects = 5000;

struct Dissimilarities {
    /// A symmetric matrix with zeros on its diagonal.
    Matrix<float> values;
    /// The objects' names. It is empty if the file gives none.
    std::vector<std::string> names;
    std::vector<std::string> warnings;
};

/// Reads a square .npy array or a text table. A table may have the objects' names along its top and down its left side.
/// One triangle may be left empty. Throws InputError.
Dissimilarities readDissimilarities(const fs::path& file);

}  // namespace beliefscope
