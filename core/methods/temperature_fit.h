#pragma once

#include "core/methods/method.h"

namespace beliefscope {

inline constexpr double kLeastTemperature = 0.05;
inline constexpr double kMostTemperature = 20;

/// Returns the T within those limits under which softmax(o/T) gives the labels of `rows` the highest likelihood.
double fitTemperature(const SharedMatrix& logits, const std::vector<int>& labels, const Rows& rows,
                      const Job& job = {});

/// Fits the temperature on the labelled rows of `input`. If the model makes too few errors on them, it adds a warning
/// and returns 1.
double temperatureFor(const FitInput& input, std::vector<std::string>& warnings);

}  // namespace beliefscope
