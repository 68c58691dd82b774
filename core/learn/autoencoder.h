#pragma once

#include <cstdint>

#include "core/base/job.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

/// An autoencoder with a 2-D code. The decoder's features are the reconstruction.
struct Autoencoder {
    /// Makes an untrained one for inputs of this width.
    Autoencoder(std::size_t width, std::uint64_t seed);

    /// Trains on `features`, which must have mean 0 and mean square 1. The loss is the mean squared reconstruction
    /// error, plus the KL divergence from `probabilities` to the softmax that `classifier` gives the reconstruction.
    void train(const Matrix<float>& features, const Matrix<float>& probabilities, const LinearLayer& classifier,
               std::uint64_t seed, const Job& job = {});

    /// All the weights and biases as one list, to be stored.
    std::vector<float> parameters() const;
    void setParameters(std::span<const float> values);

    Perceptron encoder{.activation = Activation::Silu};
    Perceptron decoder{.activation = Activation::Silu};
};

}  // namespace beliefscope
