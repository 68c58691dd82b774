#pragma once

#include "core/base/image.h"
#include "core/base/paths.h"
#include "core/inference/classifier.h"

namespace beliefscope {

// The OpenVINO back end, for ONNX models. It runs on the CPU, and has neither gradients nor dropout. A model's features
// are its own second output or, failing that, the input of its last linear layer.

/// Throws InputError if the model cannot be read, or accepts none of the input shapes. Throws a Question if several of
/// its outputs could be the logits.
std::shared_ptr<const Classifier> openOnnx(const fs::path& file, const ClassifierOptions& options);

/// Returns the size of image that a model takes, unless it takes any. Throws InputError if it cannot be read.
std::optional<Size> onnxImageSize(const fs::path& file);

std::string openVinoVersion();
/// Returns the CPU's name, as OpenVINO reports it.
std::string cpuName();

}  // namespace beliefscope
