#include "core/inference/onnx/quantised_operators.h"

#include <openvino/frontend/onnx/extension/conversion.hpp>
#include <openvino/op/add.hpp>
#include <openvino/op/clamp.hpp>
#include <openvino/op/concat.hpp>
#include <openvino/op/constant.hpp>
#include <openvino/op/convert.hpp>
#include <openvino/op/divide.hpp>
#include <openvino/op/group_conv.hpp>
#include <openvino/op/matmul.hpp>
#include <openvino/op/multiply.hpp>
#include <openvino/op/prelu.hpp>
#include <openvino/op/reduce_mean.hpp>
#include <openvino/op/reshape.hpp>
#include <openvino/op/round.hpp>
#include <openvino/op/sigmoid.hpp>
#include <openvino/op/softmax.hpp>
#include <openvino/op/subtract.hpp>
#include <openvino/op/transpose.hpp>

namespace beliefscope {
namespace {

namespace op = ov::op;
using Value = ov::Output<ov::Node>;

Value asFloat(const Value& value) {
    return std::make_shared<op::v0::Convert>(value, ov::element::f32);
}

Value scalar(float value) {
    return op::v0::Constant::create(ov::element::f32, {}, {value});
}

Value axesOf(const std::vector<int>& axes) {
    return op::v0::Constant::create(ov::element::i64, {axes.size()}, axes);
}

/// One quantised operator. Each of its quantised inputs is followed by a scale and an optional zero point, and its
/// result has such a pair too.
class QuantisedNode {
public:
    explicit QuantisedNode(const ov::frontend::NodeContext& node) : node_(node) {}

    Value input(int index) const { return node_.get_input(index); }
    int inputCount() const { return static_cast<int>(node_.get_input_size()); }
    bool has(int index) const { return index < inputCount() && input(index).get_element_type().is_static(); }
    template <class T>
    T attribute(const char* name, const T& otherwise) const {
        return node_.get_attribute<T>(name, otherwise);
    }
    std::int64_t whole(const char* name) const { return attribute<std::int64_t>(name, 0); }
    Value real(const char* name, float otherwise) const { return scalar(attribute(name, otherwise)); }

    /// Returns the real values of an input, or of `steps` on that input's scale.
    Value valuesOf(int index) const { return valuesOf(index, input(index)); }
    Value valuesOf(int index, const Value& steps) const {
        return std::make_shared<op::v1::Multiply>(std::make_shared<op::v1::Subtract>(asFloat(steps), zeroAt(index + 2)),
                                                  input(index + 1));
    }

    /// A bias is on the scale of the products of the first two inputs.
    Value biasAt(int index) const {
        return std::make_shared<op::v1::Multiply>(asFloat(input(index)),
                                                  std::make_shared<op::v1::Multiply>(input(1), input(4)));
    }

    /// Quantises the result by the scale that is the input `scale`.
    Value rounded(const Value& values, int scale) const {
        const auto steps = std::make_shared<op::v5::Round>(std::make_shared<op::v1::Divide>(values, input(scale)),
                                                           op::v5::Round::RoundMode::HALF_TO_EVEN);
        const ov::element::Type type = input(has(scale + 1) ? scale + 1 : 0).get_element_type();
        const double least = type.is_signed() ? -128 : 0;
        const auto moved = std::make_shared<op::v1::Add>(steps, zeroAt(scale + 1));
        return std::make_shared<op::v0::Convert>(std::make_shared<op::v0::Clamp>(moved, least, least + 255), type);
    }

private:
    Value zeroAt(int index) const { return has(index) ? asFloat(input(index)) : scalar(0); }

    const ov::frontend::NodeContext& node_;
};

template <class Operator>
Value ofTwoInputs(const QuantisedNode& node) {
    return node.rounded(std::make_shared<Operator>(node.valuesOf(0), node.valuesOf(3)), 6);
}

Value sigmoid(const QuantisedNode& node) {
    return node.rounded(std::make_shared<op::v0::Sigmoid>(node.valuesOf(0)), 3);
}

Value softmax(const QuantisedNode& node) {
    return node.rounded(std::make_shared<op::v8::Softmax>(node.valuesOf(0), node.whole("axis")), 3);
}

Value leakyRelu(const QuantisedNode& node) {
    return node.rounded(std::make_shared<op::v0::PRelu>(node.valuesOf(0), node.real("alpha", 0.01F)), 3);
}

Value globalPooling(const QuantisedNode& node) {
    const int first = node.whole("channels_last") != 0 ? 1 : 2;
    return node.rounded(std::make_shared<op::v1::ReduceMean>(node.valuesOf(0), axesOf({first, first + 1}), true), 3);
}

Value concatenation(const QuantisedNode& node) {
    ov::OutputVector parts;
    for (int index = 2; index < node.inputCount(); index += 3) parts.push_back(node.valuesOf(index));
    return node.rounded(std::make_shared<op::v0::Concat>(parts, node.whole("axis")), 0);
}

Value reshaped(const Value& value, const std::vector<int>& shape) {
    return std::make_shared<op::v1::Reshape>(value, axesOf(shape), false);
}

/// A 2-D convolution, whose weights may have a scale for each output channel.
Value convolution(const QuantisedNode& node) {
    using Sizes = std::vector<std::int64_t>;
    const ov::Shape shape = node.input(3).get_shape();
    if (shape.size() != 4) throw std::runtime_error("a QLinearConv that is not 2-D" + std::string(kUseQdq));
    // With the channels last, their scales line up with them.
    const auto turned = [](const Value& table) { return std::make_shared<op::v1::Transpose>(table, axesOf({1, 0})); };
    const Value weights = turned(node.valuesOf(3, turned(reshaped(node.input(3), {static_cast<int>(shape[0]), -1}))));
    std::vector<int> grouped{static_cast<int>(node.attribute<std::int64_t>("group", 1)), -1};
    grouped.insert(grouped.end(), shape.begin() + 1, shape.end());
    const Sizes strides = node.attribute("strides", Sizes{1, 1});
    const Sizes dilations = node.attribute("dilations", Sizes{1, 1});
    const Sizes pads = node.attribute("pads", Sizes(4));
    const auto padding = node.attribute<std::string>("auto_pad", "");
    Value result = std::make_shared<op::v1::GroupConvolution>(
        node.valuesOf(0), reshaped(weights, grouped), ov::Strides(strides.begin(), strides.end()),
        ov::CoordinateDiff{pads.at(0), pads.at(1)}, ov::CoordinateDiff{pads.at(2), pads.at(3)},
        ov::Strides(dilations.begin(), dilations.end()),
        padding == "SAME_UPPER"   ? op::PadType::SAME_UPPER
        : padding == "SAME_LOWER" ? op::PadType::SAME_LOWER
                                  : op::PadType::EXPLICIT);
    if (node.has(8)) result = std::make_shared<op::v1::Add>(result, reshaped(node.biasAt(8), {-1, 1, 1}));
    return node.rounded(result, 6);
}

Value gemm(const QuantisedNode& node) {
    const Value weights =
        node.whole("transB") != 0 ? std::make_shared<op::v1::Transpose>(node.input(3), axesOf({1, 0})) : node.input(3);
    Value result =
        std::make_shared<op::v0::MatMul>(node.valuesOf(0), node.valuesOf(3, weights), node.whole("transA") != 0);
    if (node.has(6)) result = std::make_shared<op::v1::Add>(result, node.biasAt(6));
    result = std::make_shared<op::v1::Multiply>(result, node.real("alpha", 1));
    return node.has(7) ? node.rounded(result, 7) : result;
}

}  // namespace

std::vector<std::shared_ptr<ov::Extension>> quantisedOperators() {
    std::vector<std::shared_ptr<ov::Extension>> readers;
    const auto add = [&](const std::string& name, const std::function<Value(const QuantisedNode&)>& read,
                         const std::string& domain = "com.microsoft") {
        readers.push_back(std::make_shared<ov::frontend::onnx::ConversionExtension>(
            name, domain,
            [read](const ov::frontend::NodeContext& node) { return ov::OutputVector{read(QuantisedNode(node))}; }));
    };
    add("QLinearAdd", ofTwoInputs<op::v1::Add>);
    add("QLinearMul", ofTwoInputs<op::v1::Multiply>);
    add("QLinearSigmoid", sigmoid);
    add("QLinearSoftmax", softmax);
    add("QLinearLeakyRelu", leakyRelu);
    add("QLinearGlobalAveragePool", globalPooling);
    add("QLinearConcat", concatenation);
    add("QGemm", gemm);
    add("QLinearConv", convolution, "");
    for (const std::string name : {"QLinearAveragePool", "QLinearReduceMean", "QLinearWhere"})
        add(name,
            [name](const QuantisedNode& /*node*/) -> Value { throw std::runtime_error(name + std::string(kUseQdq)); });
    return readers;
}

}  // namespace beliefscope
