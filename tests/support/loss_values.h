#pragma once

#include "core/base/matrix.h"
#include "core/inference/loss.h"

namespace beliefscope::test {

/// The inputs of a loss for one batch. Each loss reads only the fields that its formula names.
struct LossInput {
    Matrix<double> logits;
    std::vector<int> labels;
    Matrix<double> features;
    Matrix<double> centres;
    Matrix<double> baseRates;  ///< a row for each sample
    double priorWeight = 0;
    int epoch = 0;
};

struct LossValue {
    double value = 0;
    /// The gradients.
    Matrix<double> byLogits;
    Matrix<double> byFeatures;
    Matrix<double> byCentres;
};

/// The mean over the batch, by the code that training runs, in double precision.
LossValue evaluateLoss(Loss loss, const LossInput& input);

}  // namespace beliefscope::test
