#pragma once
// This header is private to core/inference/onnx, because it includes OpenVINO.

#include <openvino/core/model.hpp>

#include "core/inference/output_choice.h"
#include "core/inference/places.h"

namespace beliefscope {

/// Makes a model also return its raw scores and the inputs of its last linear layers, and describes its own outputs.
/// The model's input must have a fixed shape.
std::vector<ModelOutput> addTaps(ov::Model& model);

/// A model that returns the maps that `choice` wants, and then the features.
struct PlaceModel {
    std::shared_ptr<ov::Model> model;
    PlaceChoice choice;
};

/// Takes a model after `addTaps`, and the index of its features. Returns nothing if they are not pooled from a map.
std::optional<PlaceModel> placeModelOf(const ov::Model& tapped, std::size_t features, Size input);

}  // namespace beliefscope
