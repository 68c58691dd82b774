#pragma once

#include <filesystem>
#include <string>

#include "core/base/matrix.h"

namespace beliefscope {

inline constexpr std::size_t kMostMatrixObjects = 5000;

struct Dissimilarities {
    /// Symmetric, with a diagonal of zeros.
    Matrix<float> values;
    /// Empty where the file names no objects.
    std::vector<std::string> names;
    std::vector<std::string> warnings;
};

/// A square .npy array, or a table with or without the objects' names along its top and down its left side. One
/// triangle may be left empty. Throws InputError.
Dissimilarities readDissimilarities(const std::filesystem::path& file);

}  // namespace beliefscope
