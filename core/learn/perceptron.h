#pragma once

#include "core/base/outputs.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {

/// A linear layer: outputs = weights · inputs + bias.
struct LinearLayer {
    Matrix<float> weights;
    std::vector<float> bias;

    Matrix<float> map(const Matrix<float>& inputs) const;
    Outputs apply(Matrix<float> features) const;
};

enum class Activation { Relu, Silu };

/// The weights of a small network. Unlike a `Classifier`, it runs on whichever threads call it, as a map's cells need.
struct Perceptron {
    /// The activation follows each but the last, whose units are the features. With none, the inputs are.
    std::vector<LinearLayer> hidden;
    LinearLayer last;
    Activation activation = Activation::Relu;
    /// Where there are any, they take the place of `last`.
    std::shared_ptr<const PrototypeLayer> prototypes;

    Matrix<float> featuresOf(Matrix<float> inputs) const;
    Outputs run(Matrix<float> inputs) const;
    /// Multiplications for one sample.
    std::size_t cost() const;
};

/// The one layer that does `inner`, then `outer`.
LinearLayer composed(const LinearLayer& outer, const LinearLayer& inner);

}  // namespace beliefscope
