#include "core/io/models/onnx_head.h"

#include <protozero/pbf_writer.hpp>

#include <algorithm>
#include <optional>

#include "core/base/files.h"
#include "core/io/models/onnx_fields.h"
#include "core/io/models/onnx_file.h"

namespace beliefscope {
namespace {

using protozero::pbf_writer;

constexpr int kOnnxFloat = 1;

std::string withoutFields(protozero::data_view message, std::initializer_list<int> fields) {
    std::string kept;
    protozero::pbf_reader reader(message);
    for (const char* start = message.data(); reader.next(); start = reader.data().data()) {
        const bool isKept = std::ranges::count(fields, static_cast<int>(reader.tag())) == 0;
        reader.skip();
        if (isKept) kept.append(start, reader.data().data());
    }
    return kept;
}

/// Adds a NodeProto with one attribute, which is a whole number.
void addNode(pbf_writer& graph, const std::string& type, const std::vector<std::string>& inputs,
             const std::string& output, const std::string& attribute, int value) {
    pbf_writer node(graph, kNodeOfGraph);
    for (const std::string& input : inputs) node.add_string(1, input);
    node.add_string(kOutputOfNode, output);
    node.add_string(4, type);
    pbf_writer setting(node, 5);
    setting.add_string(1, attribute);
    setting.add_int64(3, value);
    setting.add_enum(20, 2);  // AttributeProto.INT
}

/// Adds a TensorProto of floats.
void addWeights(pbf_writer& graph, const std::string& name, std::initializer_list<std::size_t> shape,
                const std::vector<float>& values) {
    pbf_writer tensor(graph, kInitializerOfGraph);
    for (const std::size_t extent : shape) tensor.add_uint64(1, extent);
    tensor.add_int32(2, kOnnxFloat);
    tensor.add_packed_float(4, values.begin(), values.end());
    tensor.add_string(8, name);
}

/// Adds a ValueInfoProto for a table of floats with any number of rows.
void addOutput(pbf_writer& graph, const std::string& name, std::size_t columns) {
    pbf_writer output(graph, kOutputOfGraph);
    output.add_string(1, name);
    pbf_writer type(output, 2);
    pbf_writer tensor(type, 1);
    tensor.add_int32(1, kOnnxFloat);
    pbf_writer shape(tensor, 2);
    pbf_writer(shape, 1).add_string(2, "samples");
    pbf_writer(shape, 1).add_uint64(1, columns);
}

std::optional<std::string> computedValueAmong(protozero::data_view graph, const std::vector<std::string>& names) {
    std::optional<std::string> found;
    forEachField(protozero::pbf_reader(graph), kNodeOfGraph, [&](protozero::data_view node) {
        forEachField(protozero::pbf_reader(node), kOutputOfNode, [&](protozero::data_view name) {
            if (std::ranges::count(names, name.to_string()) > 0) found = name.to_string();
        });
    });
    return found;
}

}  // namespace

std::string onnxWithHead(const fs::path& file, const std::vector<std::string>& featureNames, const LinearLayer& layer,
                         const std::string& card) {
    if (!readOnnxProperties(file).weightFiles.empty())
        throw InputError(file, "it keeps its weights in other files, so it cannot be written as one file with a head");
    const std::string content = readFile(file);
    protozero::data_view old;
    forEachField(protozero::pbf_reader(content), kGraphOfModel, [&](protozero::data_view graph) { old = graph; });
    const auto features = computedValueAmong(old, featureNames);
    if (!features) throw InputError(file, "its features have no name in its graph, so a head cannot be put on them");

    // The model may have an earlier head, whose names must not be used again.
    std::string head = "head";
    while (computedValueAmong(old, {head + ".logits"})) head += '_';
    std::string graph = withoutFields(old, {kOutputOfGraph});
    pbf_writer parts(graph);
    addWeights(parts, head + ".weight", {layer.weights.rows(), layer.weights.columns()}, layer.weights.values());
    addWeights(parts, head + ".bias", {layer.bias.size()}, layer.bias);
    addNode(parts, "Flatten", {*features}, head + ".flat", "axis", 1);
    addNode(parts, "Cast", {head + ".flat"}, head + ".features", "to", kOnnxFloat);
    addNode(parts, "Gemm", {head + ".features", head + ".weight", head + ".bias"}, head + ".logits", "transB", 1);
    addOutput(parts, head + ".logits", layer.bias.size());

    std::string entry;
    pbf_writer{entry}.add_string(1, "model.json");
    pbf_writer{entry}.add_string(2, card);
    std::string model = withoutFields(content, {kGraphOfModel, kMetadataOfModel});
    pbf_writer{model}.add_message(kGraphOfModel, graph);
    pbf_writer{model}.add_message(kMetadataOfModel, entry);
    return model;
}

}  // namespace beliefscope
