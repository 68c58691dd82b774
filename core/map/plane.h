#pragma once

#include "core/base/rows.h"
#include "core/inference/accelerator.h"

namespace beliefscope {

/// Maps each point of a 2-D map to the outputs that the model would give there.
class Plane {
public:
    Plane() = default;
    /// The outputs take the form of `samples`: with or without features, and as logits or log-probabilities.
    Plane(Perceptron network, const SharedOutputs& samples)
        : network_(std::move(network)),
          hasFeatures_(samples.hasFeatures()),
          fromProbabilities_(samples.fromProbabilities) {}

    /// A plane whose outputs come from a function, which takes about `cost` multiplications for each point.
    Plane(std::function<Outputs(const Matrix<float>&)> outputs, std::size_t cost)
        : blend_(std::move(outputs)), blendCost_(cost) {}

    /// `points` is N×2.
    Outputs outputsAt(Matrix<float> points) const;
    std::size_t cost() const { return blend_ ? blendCost_ : network_.cost(); }

    /// Moves the network to the GPU. It does nothing if the network has prototypes, or is small enough to run faster on
    /// the CPU.
    void moveTo(const Accelerator& accelerator);
    bool isAccelerated() const { return onDevice_ != nullptr; }

private:
    Perceptron network_;
    std::function<Outputs(const Matrix<float>&)> blend_;
    std::size_t blendCost_ = 0;
    Accelerator::Held<Outputs> onDevice_;
    bool hasFeatures_ = false;
    bool fromProbabilities_ = false;
};

/// Returns the values that a map is drawn from: the features, or the logits if there are no features.
const auto& mappedValues(const auto& outputs) {
    return outputs.hasFeatures() ? outputs.features : outputs.logits;
}

/// Estimates the linear layer from `mappedValues` to the logits, by least squares over `rows`. It is for outputs that
/// came without a model.
LinearLayer recoverLastLayer(const SharedOutputs& outputs, const Rows& rows);

}  // namespace beliefscope
