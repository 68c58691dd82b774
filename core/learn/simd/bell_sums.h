#pragma once

#include "core/base/matrix.h"

namespace beliefscope {

/// The bells 1/(1 + |(o − c)/a|^p), a row for each class and a column for each logit o. A power of 0 means no bell.
struct BellTable {
    /// Each bell's centre c, split into a float and its rounding error.
    Matrix<float> centre;
    Matrix<float> centreRest;
    Matrix<float> perHalfWidth;
    Matrix<float> power;
};

/// One bell of one logit, ready for vector instructions.
struct PackedBell {
    int logit = 0;
    /// The centre, split into a float and its rounding error. A narrow bell far from 0 needs both.
    float centre = 0;
    float centreRest = 0;
    float perHalfWidth = 0;
    float power = 0;
    /// |(o − c)/a| is kept between these, where the height is within 2⁻⁶⁰ of 1 or of 0, so that nothing overflows.
    float nearest = 0;
    float farthest = 0;
};

/// A flatter bell does not reach 1 within the range of a float, and so cannot be packed.
inline constexpr double kLeastPackedPower = 0.25;
PackedBell packBell(int logit, double centre, double halfWidth, double power);

/// A multiple of every CPU's vector length.
inline constexpr std::size_t kBellLanes = 16;

/// Adds the bells' heights to `sums`, which has a place for each sample and a length that is a multiple of kBellLanes.
/// `logits` has a row of that length for each logit. The instructions are the widest that this CPU has.
void addBellHeights(std::span<const PackedBell> bells, const float* logits, std::span<float> sums);

}  // namespace beliefscope
