#include "core/inference/torch/model_file.h"

namespace beliefscope {

std::optional<std::string> whyNotTorchScript(std::string_view content) {
    const bool isZip = content.starts_with("PK\x03\x04");
    // A zip lists its members' names at its end.
    const auto holds = [&](std::string_view member) { return isZip && content.rfind(member) != std::string::npos; };
    if (holds("/constants.pkl")) return std::nullopt;

    const std::string save = "save it with torch.jit.trace(model.eval(), example).save(\"model.pt\")";
    const std::string weightsOnly =
        ", which holds weights but no network. Import it with the name of its architecture, as in \"beliefscope import "
        "resnet18 --checkpoint FILE --out model.pt\", or load it in Python and ";
    if (content.starts_with("version https://git-lfs"))
        return "this is a Git LFS pointer, not the model. Fetch the model with \"git lfs pull\"";
    if (holds("/archive_format") || holds("serialized_exported_program"))
        return "this is a torch.export archive, not TorchScript. Import it: \"beliefscope import FILE --out model.pt\"";
    if (holds("/data.pkl") || content.starts_with("\x80\x02")) return "this is a checkpoint" + weightsOnly + save;
    if (content.size() > 10 && content.substr(8, 2) == "{\"") return "this is a safetensors file" + weightsOnly + save;

    if (holds(".npy")) return "this is a NumPy archive, not a model. Saved outputs open as the data, with no model";
    if (isZip) return "this is not a TorchScript model, or it is cut short";
    return "this is not a TorchScript model, nor an ONNX one. Export it to ONNX or, in PyTorch, " + save;
}

}  // namespace beliefscope
