#pragma once

#include <cstdint>
#include <string>

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace beliefscope {

enum class Loss {
    CrossEntropy,
    /// Cross-entropy plus the mean of `contrastiveCenterLoss`, whose centres are learned (Qi and Su 2017).
    ContrastiveCenter,
};

struct MlpOptions {
    /// ReLU follows each but the last, whose units are the features.
    std::vector<int> hiddenWidths{32, 32, 2};
    Loss loss = Loss::CrossEntropy;
    int steps = 400;
    double learningRate = 0.01;
    std::uint64_t seed = 0;
};

/// Trains by full-batch Adam on the CPU, and returns the content of a TorchScript file.
std::string trainMlp(const Matrix<float>& inputs, const std::vector<int>& labels, int classCount,
                     const MlpOptions& options, const Job& job = {});

/// The mean over the samples of ½ ‖f − c_y‖² / (Σ_{j≠y} ‖f − cⱼ‖² + 1).
double contrastiveCenterLoss(const Matrix<float>& features, const std::vector<int>& labels,
                             const Matrix<float>& centres);

}  // namespace beliefscope
