#pragma once

#include <cstdint>

#include "core/base/job.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

struct Autoencoder {
    /// The decoder, which maps a 2-D code to the features and then to the classifier's logits.
    Perceptron decoder;
    /// The 2-D codes of the training samples.
    Matrix<float> codes;
};

/// Trains an autoencoder with a 2-D code on `features`, which must have mean 0 and mean square 1. The loss is the mean
/// squared reconstruction error, plus the KL divergence from `probabilities` to the softmax that `classifier` gives the
/// reconstruction.
Autoencoder trainAutoencoder(const Matrix<float>& features, const Matrix<float>& probabilities,
                             const LinearLayer& classifier, std::uint64_t seed, const Job& job = {});

}  // namespace beliefscope
