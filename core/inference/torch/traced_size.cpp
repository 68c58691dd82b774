#include "core/inference/torch/traced_size.h"

#include <ATen/core/Tensor.h>
#include <caffe2/serialize/inline_container.h>
#include <torch/csrc/jit/serialization/import_read.h>

#include "core/base/files.h"
#include "core/inference/torch/network_thread.h"

namespace beliefscope {

std::optional<Size> tracedImageSize(const fs::path& model) {
    requireReadableFile(model);
    std::optional<Size> size;
    try {
        onNetworkThread([&] {
            caffe2::serialize::PyTorchStreamReader archive(model.string());
            const c10::IValue byMethod =
                torch::jit::readArchiveAndTensors("traced_inputs", "", "", {}, {}, at::Device(at::kCPU), archive);
            const at::Tensor example = byMethod.toGenericDict().at("forward").toList().get(0).toTensor();
            if (example.dim() != 4) return;
            const int first = example.size(1) > 3 && example.size(3) <= 3 ? 1 : 2;  // N×H×W×C, or N×C×H×W
            size = Size{static_cast<int>(example.size(first)), static_cast<int>(example.size(first + 1))};
        });
    } catch (const std::exception&) {
        return std::nullopt;  // a scripted model has no such record, and what is no model is reported when it is opened
    }
    return size;
}

}  // namespace beliefscope
