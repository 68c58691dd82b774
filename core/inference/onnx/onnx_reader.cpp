#include "core/inference/onnx/onnx_reader.h"

#include <fmt/core.h>
#include <openvino/frontend/manager.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/inference/onnx/quantised_operators.h"

namespace beliefscope {
namespace {

std::shared_ptr<ov::Model> converted(const fs::path& file) {
    const auto reader = ov::frontend::FrontEndManager().load_by_framework("onnx");
    reader->add_extension(quantisedOperators());
    return reader->convert(reader->load(fs::absolute(file).string()));
}

}  // namespace

std::string openVinoCause(const std::exception& error) {
    const std::vector<std::string_view> lines = split(trimmed(error.what()), '\n');
    constexpr std::string_view kUnknown = "-- No conversion rule found for operations: ";
    for (const std::string_view line : lines) {
        if (line.starts_with(kUnknown))
            return fmt::format(
                "OpenVINO does not know the operator {} (named with its opset). Export the model with standard "
                "operators, or as TorchScript",
                line.substr(kUnknown.size()));
        if (line.ends_with(kUseQdq)) return std::string(line);
    }
    return std::string(lines.back().substr(lines.back().starts_with("-- ") ? 3 : 0));
}

std::shared_ptr<ov::Model> readOnnx(const fs::path& file) {
    requireReadableFile(file);
    std::shared_ptr<ov::Model> model;
    try {
        model = converted(file);
    } catch (const std::exception& error) {
        throw InputError(file, "this ONNX model cannot be read: " + openVinoCause(error));
    }
    if (model->inputs().size() == 1) return model;
    Words names;
    for (const auto& input : model->get_parameters()) names.push_back(input->get_friendly_name());
    throw InputError(
        file,
        fmt::format("a classifier has one input, and this model has {}: {}. Export it with the image as its only input",
                    names.size(), listInWords(names, "and")));
}

}  // namespace beliefscope
