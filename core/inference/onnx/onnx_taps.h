#pragma once
// This header is private to core/inference/onnx, because it includes OpenVINO.

#include <openvino/core/model.hpp>

#include "core/inference/output_choice.h"

namespace beliefscope {

/// Makes a model also return its raw scores and the inputs of its last linear layers, and describes its own outputs.
/// The model's input must have a fixed shape.
std::vector<ModelOutput> addTaps(ov::Model& model);

}  // namespace beliefscope
