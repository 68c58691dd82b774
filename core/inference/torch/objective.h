#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include <ATen/core/Tensor.h>

#include "core/inference/loss.h"

namespace beliefscope {

/// The inputs of a loss for one batch. Each loss reads only the fields that its formula names.
struct LossTensors {
    at::Tensor logits;
    at::Tensor labels;
    at::Tensor features;
    at::Tensor centres;
    at::Tensor baseRates;
    double priorWeight = 0;
    int epoch = 0;
    /// The weight of each sample. If it is undefined, all weigh 1.
    at::Tensor weights;
};

at::Tensor lossOf(Loss loss, const LossTensors& batch);

/// Returns the term that the contrastive-center loss adds to cross-entropy.
at::Tensor centreLoss(const at::Tensor& features, const at::Tensor& labels, const at::Tensor& centres);
/// Returns p = α/S, the mean of the Dirichlet distribution in EDL and SLUE.
at::Tensor expectedProbabilities(const LossTensors& batch);

}  // namespace beliefscope
