#include "core/inference/onnx/onnx_taps.h"

#include <openvino/core/graph_util.hpp>
#include <openvino/op/convert.hpp>
#include <openvino/op/matmul.hpp>

#include <set>

namespace beliefscope {
namespace {

using Port = ov::Output<ov::Node>;
using Kinds = std::set<std::string_view>;

const Kinds kReshaping{"Reshape", "Squeeze", "Unsqueeze", "Identity"};
const Kinds kNormalising{"Softmax", "LogSoftmax", "Sigmoid"};
const Kinds kLinear{"MatMul", "Convolution", "GroupConvolution"};
/// What adds a bias, applies a scale, or quantises.
const Kinds kElementwise{"Add",         "Subtract",     "Multiply", "Divide", "Convert",
                         "ConvertLike", "FakeQuantize", "Clamp",    "Round"};

bool isAmong(const Kinds& kinds, const Port& port) {
    return kinds.contains(port.get_node()->get_type_name());
}

/// The number of values, or 0 if that depends on the input.
std::size_t sizeOf(const Port& port) {
    return port.get_partial_shape().is_static() ? ov::shape_size(port.get_shape()) : 0;
}

class Tapper {
public:
    explicit Tapper(ov::Model& model) : model_(model) {
        for (const auto& node : model.get_ordered_ops()) {
            const ov::OutputVector inputs = node->input_values();
            // A tensor's shape says nothing of its values.
            const bool hasData = std::ranges::any_of(inputs, [this](const Port& input) { return isData(input); });
            if (node == model.get_parameters().front() ||
                (hasData && node->get_type_name() != std::string_view("ShapeOf")))
                data_.insert(node.get());
        }
        for (const auto& result : model.get_results()) returned_.push_back(result->input_value(0));
    }

    std::vector<ModelOutput> tap() {
        const ov::OutputVector own = returned_;
        std::vector<ModelOutput> outputs;
        for (std::size_t index = 0; index < own.size(); ++index) {
            const Port raw = rawScoresBehind(own[index]);
            const auto& names = model_.output(index).get_names();
            ModelOutput& output = outputs.emplace_back(
                ModelOutput{index, positionOf(raw), names.empty() ? "" : model_.output(index).get_any_name()});
            if (const auto layer = behind(raw, kLinear); layer && !isData(layer->get_node()->input_value(1)))
                output.tap = {positionOf(featuresOf(*layer)), {weightsOf(*layer)}};
            for (const Port& other : own) {
                if (lineageOf(own[index], other) == Lineage::Plain) output.isDerived = true;
                if (lineageOf(other, own[index]) == Lineage::ThroughWeights) output.feedsLayer = true;
            }
        }
        return outputs;
    }

private:
    bool isData(const Port& port) const { return data_.contains(port.get_node()); }

    /// Returns the one input that carries the samples' values into a step that keeps their number.
    std::optional<Port> sourceOf(const Port& port) const {
        ov::OutputVector inputs = port.get_node()->input_values();
        std::erase_if(inputs, [&](const Port& input) { return !isData(input) || sizeOf(input) != sizeOf(port); });
        return inputs.size() == 1 ? std::optional(inputs.front()) : std::nullopt;
    }

    /// Walks back through reshaping and elementwise steps, to one of the `wanted` kinds.
    std::optional<Port> behind(const Port& start, const Kinds& wanted) const {
        for (std::optional<Port> port = start; port; port = sourceOf(*port)) {
            if (isAmong(wanted, *port)) return port;
            if (!isAmong(kReshaping, *port) && !isAmong(kElementwise, *port)) break;
        }
        return std::nullopt;
    }

    Port rawScoresBehind(Port port) const {
        while (const auto normalised = behind(port, kNormalising)) port = normalised->get_node()->input_value(0);
        while (isAmong(kReshaping, port)) port = port.get_node()->input_value(0);
        return port;
    }

    /// A dynamically quantised layer takes whole numbers, each sample on its own scale. The features come before that.
    Port featuresOf(const Port& layer) const {
        Port input = layer.get_node()->input_value(0);
        const auto rounded = input.get_element_type().is_real() ? std::nullopt : behind(input, {"Round"});
        if (!rounded) return input;
        Port features = rounded->get_node()->input_value(0);
        while (isAmong({"Multiply", "Divide"}, features) && sizeOf(features.get_node()->input_value(1)) == 1)
            features = features.get_node()->input_value(0);
        return features;
    }

    /// Returns a layer's weights, with a row for each class. It is empty if they cannot be computed.
    static Matrix<float> weightsOf(const Port& layer) try {
        const Port weights = std::make_shared<ov::op::v0::Convert>(layer.get_node()->input_value(1), ov::element::f32);
        const ov::Shape& shape = weights.get_shape();
        ov::TensorVector values{ov::Tensor(ov::element::f32, shape)};
        if (shape.size() < 2 || !ov::Model({weights}, ov::ParameterVector()).evaluate(values, {})) return {};
        const float* first = values[0].data<float>();
        Matrix<float> stored(shape[0], sizeOf(weights) / shape[0], {first, first + sizeOf(weights)});
        const auto* product = ov::as_type<ov::op::v0::MatMul>(layer.get_node());
        if (product == nullptr || product->get_transpose_b()) return stored;
        Matrix<float> turned(stored.columns(), stored.rows());
        for (std::size_t i = 0; i < stored.rows(); ++i) {
            for (std::size_t j = 0; j < stored.columns(); ++j) turned(j, i) = stored(i, j);
        }
        return turned;
    } catch (const ov::Exception&) {
        return {};
    }

    Lineage lineageOf(const Port& result, const Port& source) const {
        Lineage found = Lineage::None;
        std::set<std::pair<Port, bool>> seen;
        for (std::vector<std::pair<Port, bool>> open{{result, false}}; !open.empty();) {
            const Port port = open.back().first;
            const bool isWeighted = open.back().second || isAmong(kLinear, port);
            open.pop_back();
            for (const Port& input : port.get_node()->input_values()) {
                if (input == source) found = std::max(found, isWeighted ? Lineage::ThroughWeights : Lineage::Plain);
                if (input != source && isData(input) && seen.emplace(input, isWeighted).second)
                    open.emplace_back(input, isWeighted);
            }
        }
        return found;
    }

    std::size_t positionOf(const Port& port) {
        const auto position = static_cast<std::size_t>(std::ranges::find(returned_, port) - returned_.begin());
        if (position < returned_.size()) return position;
        returned_.push_back(port);
        model_.add_results({std::make_shared<ov::op::v0::Result>(port)});
        return position;
    }

    ov::Model& model_;
    std::set<const ov::Node*> data_;
    ov::OutputVector returned_;
};

}  // namespace

std::vector<ModelOutput> addTaps(ov::Model& model) {
    return Tapper(model).tap();
}

std::optional<PlaceModel> placeModelOf(const ov::Model& tapped, std::size_t features, Size input) {
    const Port pooled = tapped.get_results().at(features)->input_value(0);
    if (sizeOf(pooled) == 0) return std::nullopt;
    const std::size_t samples = pooled.get_shape().front();
    ov::OutputVector ports;
    std::vector<InnerTensor> tensors;
    for (const auto& node : ov::topological_sort(ov::NodeVector{pooled.get_node_shared_ptr()})) {
        const Port port = node->output(0);
        if (isAmong(kLinear, port)) {
            for (InnerTensor& tensor : tensors) tensor.isAfterLastLayer = false;
        }
        if (node->get_input_size() == 0 || sizeOf(port) == 0 || !port.get_element_type().is_real()) continue;
        const ov::Shape& shape = port.get_shape();
        if (shape.empty() || shape.front() != samples) continue;
        ports.push_back(port);
        tensors.push_back({{shape.begin() + 1, shape.end()}, true});
    }
    const auto choice = PlaceChoice::among(tensors, sizeOf(pooled) / samples, input);
    if (!choice) return std::nullopt;
    ports = select(ports, choice->wanted());
    ports.push_back(pooled);
    return PlaceModel{std::make_shared<ov::Model>(ports, tapped.get_parameters()), *choice};
}

}  // namespace beliefscope
