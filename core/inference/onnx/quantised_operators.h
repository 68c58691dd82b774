#pragma once
// This header is private to core/inference/onnx, because it includes OpenVINO.

#include <openvino/core/extension.hpp>

#include <string_view>

namespace beliefscope {

/// Returns readers for the operators that ONNX Runtime's quantiser writes in its QOperator form. OpenVINO lacks some of
/// them, and scales for each channel. In others it truncates where it should round, and wraps around where it should
/// saturate.
std::vector<std::shared_ptr<ov::Extension>> quantisedOperators();

/// The end of the message for such an operator that has no reader here.
inline constexpr std::string_view kUseQdq = " is not supported; quantise the model in the QDQ form";

}  // namespace beliefscope
