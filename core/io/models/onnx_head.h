#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

/// Returns the content of an ONNX model whose one output is `layer` applied to the features of the model in `file`.
/// `featureNames` are the names that the features may have in its graph, and `card` replaces its metadata. Throws
/// InputError if the features are not found, or the weights are in other files.
std::string onnxWithHead(const fs::path& file, const std::vector<std::string>& featureNames, const LinearLayer& layer,
                         const std::string& card);

}  // namespace beliefscope
