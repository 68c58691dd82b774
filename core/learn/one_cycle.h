#pragma once

#include <cmath>
#include <numbers>

namespace beliefscope {

/// Returns the one-cycle schedule's learning rate as a share of its peak. It rises over the first 30% of training, and
/// then falls to 0.
inline double oneCycle(double done) {
    constexpr double kRise = 0.3;
    const auto eased = [](double share) { return (1 - std::cos(std::numbers::pi * share)) / 2; };
    return done < kRise ? std::lerp(0.04, 1.0, eased(done / kRise)) : eased((1 - done) / (1 - kRise));
}

}  // namespace beliefscope
