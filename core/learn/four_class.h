#pragma once

#include <cstdint>

#include "core/base/matrix.h"

namespace beliefscope {

struct LabelledPoints {
    Matrix<float> points;
    std::vector<int> labels;
};

/// An offset that is added to the user's seed. It was chosen so that the default example shows ∅, single classes,
/// pairs, triples and Ω under both losses.
inline constexpr std::uint64_t kFourClassSeed = 22;

/// Xie's four-class example: bivariate t distributions with 5 degrees of freedom at (0,0), (0,4), (4,0) and (4,4).
LabelledPoints drawFourClass(std::uint64_t seed, int pointsPerClass = 200, float spread = 1);

}  // namespace beliefscope
