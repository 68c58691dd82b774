#pragma once

#include <optional>

#include "core/inference/device.h"
#include "core/learn/head.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

/// A network whose inputs are 2-D points, so that a map can run it on every point of the plane.
struct PointModel {
    Perceptron network;
    std::pair<std::string, std::string> axisNames{"input x₁", "input x₂"};
};

/// One model's outputs for the samples of a study, and what is known about the model. It holds no live network.
struct ModelOutputs {
    std::string name;  ///< empty for saved outputs and tables
    /// The class of each logit. It is empty if there are no logits.
    std::vector<std::string> classes;
    SharedOutputs outputs;
    /// The library that ran the model. It is empty for saved outputs.
    std::string engine;
    Device device = kCpu;
    /// A description of how images were prepared for the network.
    std::string preprocessing;
    /// The hash of the model file.
    std::string fingerprint;
    /// The number of samples whose outputs came from the cache.
    std::size_t cached = 0;

    std::shared_ptr<const LinearLayer> lastLayer;
    /// The model's last layer, if that is a DS layer.
    std::shared_ptr<const PrototypeLayer> prototypes;
    std::optional<PointModel> onPoints;
    /// It is set if the model's outputs are evidence.
    std::optional<EvidencePrior> prior;
    /// True if the model gives only features, so that any logits come from a head.
    bool isBackbone = false;
    /// It is set if the user's labels have added classes to the model, or merged some.
    std::shared_ptr<const Head> head;
    /// The number of classes at the end of `classes` that were added to a model that already had some.
    int addedClasses = 0;
};

/// Returns a shared copy of a layer, or null if there is none.
inline std::shared_ptr<const LinearLayer> shared(const std::optional<LinearLayer>& layer) {
    return layer ? std::make_shared<const LinearLayer>(*layer) : nullptr;
}

}  // namespace beliefscope
