#pragma once
// This header is private to core/inference/onnx, because it includes OpenVINO.

#include <openvino/core/model.hpp>

#include "core/base/paths.h"

namespace beliefscope {

/// Reads an ONNX model that has one input. Throws InputError with the cause otherwise.
std::shared_ptr<ov::Model> readOnnx(const fs::path& file);

/// Returns the line of an OpenVINO error that names its cause. The others name places in OpenVINO's source.
std::string openVinoCause(const std::exception& error);

}  // namespace beliefscope
