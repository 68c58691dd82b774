#pragma once

#include <map>
#include <string>

#include "core/base/matrix.h"

namespace beliefscope {

/// Arrays by name. A list is one row, and a single number is 1×1.
using NamedArrays = std::map<std::string, Matrix<float>>;

template <class Values>
Matrix<float> asOneRow(const Values& values) {
    return {1, static_cast<std::size_t>(values.size()), std::vector<float>(values.begin(), values.end())};
}

inline Matrix<float> asOneCell(double value) {
    return {1, 1, {static_cast<float>(value)}};
}

}  // namespace beliefscope
