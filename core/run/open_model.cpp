#include "core/run/open_model.h"

#include "core/inference/onnx/onnx_classifier.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/inference/torch/traced_size.h"
#include "core/io/models/onnx_file.h"

namespace beliefscope {

std::shared_ptr<const Classifier> openClassifier(const fs::path& file, const ClassifierOptions& options) {
    return isOnnxFile(file) ? openOnnx(file, options) : openTorchScript(file, options);
}

std::optional<Size> exportedImageSize(const fs::path& file) {
    return isOnnxFile(file) ? onnxImageSize(file) : tracedImageSize(file);
}

}  // namespace beliefscope
