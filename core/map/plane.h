#pragma once

#include "core/base/rows.h"
#include "core/inference/accelerator.h"

namespace beliefscope {

/// What the points of a map stand for: for each, the outputs that the model would give there.
class Plane {
public:
    Plane() = default;
    /// Its outputs take the form of `samples`.
    Plane(Perceptron network, const Outputs& samples)
        : network_(std::move(network)),
          hasFeatures_(samples.hasFeatures()),
          fromProbabilities_(samples.fromProbabilities) {}

    /// `points` is N×2.
    Outputs outputsAt(Matrix<float> points) const;
    std::size_t cost() const { return network_.cost(); }

    /// Does nothing for a network so small that the trip to the device would take longer.
    void moveTo(const Accelerator& accelerator);
    bool isAccelerated() const { return onDevice_ != nullptr; }

private:
    Perceptron network_;
    Accelerator::Held<Outputs> onDevice_;
    bool hasFeatures_ = false;
    bool fromProbabilities_ = false;
};

/// What a map is drawn from: the features or, where there are none, the logits.
inline const Matrix<float>& mappedValues(const Outputs& outputs) {
    return outputs.hasFeatures() ? outputs.features : outputs.logits;
}

/// The layer from `mappedValues` to the logits, by least squares over `rows`, for outputs that came without a model.
LinearLayer recoverLastLayer(const Outputs& outputs, const Rows& rows);

}  // namespace beliefscope
