#pragma once

#include <cstdint>

#include "core/base/job.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

struct Autoencoder {
    /// From a 2-D code to the features, and on to the classifier's logits.
    Perceptron decoder;
    /// Where the encoder puts the samples that it was trained on.
    Matrix<float> codes;
};

/// Trains on the mean squared error of `features`, which have mean 0 and mean square 1, plus the KL divergence from
/// `probabilities` to the softmax of `classifier` on the reconstruction.
Autoencoder trainAutoencoder(const Matrix<float>& features, const Matrix<float>& probabilities,
                             const LinearLayer& classifier, std::uint64_t seed, const Job& job = {});

}  // namespace beliefscope
