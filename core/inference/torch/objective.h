#pragma once
// Private to core/inference/torch: it brings in LibTorch.

#include <ATen/core/Tensor.h>

#include "core/inference/torch/loss.h"

namespace beliefscope {

/// LossInput, as tensors.
struct LossTensors {
    at::Tensor logits;
    at::Tensor labels;
    at::Tensor features;
    at::Tensor centres;
    at::Tensor baseRates;
    double priorWeight = 0;
    int epoch = 0;
};

at::Tensor lossOf(Loss loss, const LossTensors& batch);

/// The term that contrastive-center loss adds.
at::Tensor centreLoss(const at::Tensor& features, const at::Tensor& labels, const at::Tensor& centres);
/// p, for EDL and SLUE.
at::Tensor expectedProbabilities(const LossTensors& batch);

}  // namespace beliefscope
