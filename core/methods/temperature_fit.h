#pragma once

#include "core/methods/method.h"

namespace beliefscope {

/// The T in [0.05, 20] under which softmax(o/T) gives the labels of `rows` the highest likelihood.
double fitTemperature(const Matrix<float>& logits, const std::vector<int>& labels, const Rows& rows,
                      const Job& job = {});

/// The same on the labelled rows of `input`; or 1, with a warning, where the model makes too few errors on them.
double temperatureFor(const FitInput& input, std::vector<std::string>& warnings);

}  // namespace beliefscope
