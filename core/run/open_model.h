#pragma once

#include "core/base/image.h"
#include "core/base/paths.h"
#include "core/inference/classifier.h"

namespace beliefscope {

// These choose the back end by the file's content: OpenVINO for ONNX, and LibTorch for TorchScript.

/// Throws InputError if the file is no model, or the model accepts none of the input shapes. Throws a Question if
/// several of its outputs could be the logits.
std::shared_ptr<const Classifier> openClassifier(const fs::path& file, const ClassifierOptions& options);

/// Returns the size of image that a model was exported for, if its file says.
std::optional<Size> exportedImageSize(const fs::path& file);

}  // namespace beliefscope
