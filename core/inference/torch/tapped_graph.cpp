#include "core/inference/torch/tapped_graph.h"

#include <fmt/core.h>
#include <torch/csrc/jit/ir/constants.h>
#include <torch/csrc/jit/ir/ir.h>
#include <torch/csrc/jit/passes/dead_code_elimination.h>
#include <torch/csrc/jit/passes/freeze_module.h>

#include <set>

#include "core/base/rows.h"
#include "core/inference/torch/graph_rewrites.h"
#include "core/inference/torch/result_tensors.h"

namespace beliefscope {
namespace {

namespace jit = torch::jit;

struct Leaf {
    jit::Value* value;
    std::string key;
};

void collectTensors(jit::Value* value, const std::string& key, std::vector<Leaf>& leaves) {
    jit::Node* node = value->node();
    if (value->type()->cast<c10::TensorType>()) {
        leaves.push_back({value, key});
    } else if (isKind(node, "prim::TupleConstruct") || isKind(node, "prim::ListConstruct")) {
        for (jit::Value* item : node->inputs()) collectTensors(item, key, leaves);
    } else if (isKind(node, "prim::DictConstruct")) {
        for (std::size_t i = 0; i < node->inputs().size(); i += 2) {
            const auto name = jit::toIValue(node->input(i));
            collectTensors(node->input(i + 1), name && name->isString() ? name->toStringRef() : "", leaves);
        }
    } else if (value->type()->cast<c10::TupleType>()) {
        jit::Graph* graph = value->owningGraph();
        for (jit::Value* item : graph->appendNode(graph->createTupleUnpack(value))->outputs())
            collectTensors(item, key, leaves);
    }
}

/// What an in-place operation changes is not what the graph's edges say, so the walk back ends there.
bool isChangedInPlace(const jit::Value* value) {
    return std::any_of(value->uses().begin(), value->uses().end(), [](const jit::Use& use) {
        const c10::FunctionSchema* schema = use.user->maybeSchema();
        return schema != nullptr && schema->is_mutable() && use.offset == 0;
    });
}

std::size_t positionOf(jit::Value* value, std::vector<jit::Value*>& returned) {
    const auto position =
        static_cast<std::size_t>(std::find(returned.begin(), returned.end(), value) - returned.begin());
    if (position == returned.size()) returned.push_back(value);
    return position;
}

bool hasWeights(const jit::Node* node) {
    return std::any_of(node->inputs().begin(), node->inputs().end(), [](const jit::Value* input) {
        const at::Tensor constant = constantTensor(input);
        return (constant.defined() && constant.dim() >= 2) || input->type()->cast<c10::ClassType>();  // quantised ones
    });
}

Lineage lineageOf(const jit::Value* result, const jit::Value* source) {
    Lineage found = Lineage::None;
    std::set<std::pair<const jit::Value*, bool>> seen;
    for (std::vector<std::pair<const jit::Value*, bool>> open{{result, false}}; !open.empty();) {
        const jit::Node* node = open.back().first->node();
        const bool isWeighted = open.back().second || hasWeights(node);
        open.pop_back();
        // Taking a tensor's size computes nothing from its values.
        if (isKind(node, "aten::size")) continue;
        for (const jit::Value* input : node->inputs()) {
            if (input == source) found = std::max(found, isWeighted ? Lineage::ThroughWeights : Lineage::Plain);
            if (input != source && seen.emplace(input, isWeighted).second) open.emplace_back(input, isWeighted);
        }
    }
    return found;
}

/// Walks back through what only reshapes scores or turns them into probabilities.
jit::Value* rawScoresBehind(jit::Value* value) {
    static const std::set<std::string_view> transparent{
        "aten::log_softmax", "aten::softmax",   "aten::sigmoid", "aten::view",       "aten::reshape", "aten::flatten",
        "aten::squeeze",     "aten::unsqueeze", "aten::to",      "aten::contiguous", "aten::clone",   "aten::detach"};
    while (transparent.contains(value->node()->kind().toQualString()) && !isChangedInPlace(value))
        value = value->node()->input(0);
    return value;
}

std::optional<Tap> tapOf(jit::Value* scores, std::vector<jit::Value*>& returned) {
    jit::Node* layer = scores->node();
    // linear(input, weights, bias), but addmm(bias, input, weightsᵀ)
    const bool isLinear = isKind(layer, "aten::linear");
    if (!isLinear && !isKind(layer, "aten::addmm")) return std::nullopt;
    const at::Tensor weights = constantTensor(layer->input(isLinear ? 1 : 2));
    const at::Tensor bias = constantTensor(layer->input(isLinear ? 2 : 0));
    Tap tap{positionOf(layer->input(isLinear ? 0 : 1), returned)};
    if (!weights.defined() || weights.dim() != 2) return tap;
    tap.layer.weights = toMatrix(isLinear ? weights : weights.t(), weights.size(isLinear ? 0 : 1));
    tap.layer.bias = bias.defined() ? toMatrix(bias, 1).values() : std::vector<float>(tap.layer.weights.rows());
    return tap;
}

ModelOutput describe(const Leaf& leaf, const std::vector<Leaf>& leaves, std::vector<jit::Value*>& returned) {
    jit::Value* raw = rawScoresBehind(leaf.value);
    ModelOutput output{.index = positionOf(leaf.value, returned),
                       .raw = positionOf(raw, returned),
                       .key = leaf.key,
                       .tap = tapOf(raw, returned)};
    for (const Leaf& other : leaves) {
        if (lineageOf(leaf.value, other.value) == Lineage::Plain) output.isDerived = true;
        if (lineageOf(other.value, leaf.value) == Lineage::ThroughWeights) output.feedsLayer = true;
    }
    return output;
}

std::vector<jit::Value*> computedTensors(jit::Graph& graph) {
    std::vector<jit::Value*> tensors;
    for (jit::Node* node : graph.nodes()) {
        if (isKind(node, "prim::Constant")) continue;
        std::ranges::copy_if(node->outputs(), std::back_inserter(tensors),
                             [](const jit::Value* value) { return value->type()->cast<c10::TensorType>() != nullptr; });
    }
    return tensors;
}

at::ScalarType typeOfWeights(const jit::Graph& graph) {
    for (const jit::Node* node : graph.nodes()) {
        if (!isKind(node, "prim::Constant")) continue;
        const at::Tensor constant = constantTensor(node->output());
        if (constant.defined() && constant.is_floating_point() && constant.dim() >= 2) return constant.scalar_type();
    }
    return at::kFloat;
}

}  // namespace

TappedGraph::TappedGraph(jit::Module module, const at::Device& device, Dropout dropout,
                         std::optional<at::ScalarType> half) {
    if (module.hasattr("training")) module.eval();
    placeOn(module, device);
    frozen_ = jit::freeze_module(module);
    forgetCallStacks(frozen_.get_method("forward").function());
    auto forward = frozen_.get_method("forward").graph();
    const std::vector<jit::Node*> dropouts = dropoutsOf(*forward);
    hasDropout_ = !dropouts.empty();
    if (dropout == Dropout::On) std::ranges::for_each(dropouts, turnOnWithOneMask);
    foldLayers(forward);
    forbidTf32(*forward->block());
    const auto graph = graph_ = forward->copy();
    scalarType_ = typeOfWeights(*graph);

    std::vector<Leaf> leaves;
    collectTensors(graph->outputs().at(0), "", leaves);
    std::vector<jit::Value*> returned;
    for (const Leaf& leaf : leaves) outputs_.push_back(describe(leaf, leaves, returned));
    graph->eraseOutput(0);
    for (jit::Value* value : returned) graph->registerOutput(value);
    if (half && scalarType_ == at::kFloat) {
        std::set<const jit::Node*> lastLayers;
        for (const ModelOutput& output : outputs_) {
            if (output.tap && !output.feedsLayer) lastLayers.insert(returned[output.raw]->node());
        }
        halve(*graph, *half, lastLayers);
        scalarType_ = *half;
    }
    jit::EliminateDeadCode(graph);
    const auto running = graph->copy();
    rectifyInPlace(*running);
    executor_ = jit::GraphExecutor(running, "forward");
}

bool TappedGraph::isTraining() const {
    const auto isSet = [](const jit::Node* node, const char* flag) {
        const c10::FunctionSchema* schema = node->maybeSchema();
        const auto index = schema != nullptr ? schema->argumentIndexWithName(flag) : std::nullopt;
        return index && jit::constant_as<bool>(node->input(*index)).value_or(false);
    };
    for (const jit::Node* node : frozen_.get_method("forward").graph()->nodes()) {
        if (isSet(node, "training") || (isSet(node, "train") && hasDropoutRate(node))) return true;
    }
    return false;
}

std::vector<at::Tensor> TappedGraph::run(const at::Tensor& input) {
    jit::Stack stack{frozen_._ivalue(), input};
    frozen_.get_method("forward").function().getSchema().checkAndNormalizeInputs(stack);
    executor_.run(stack);
    return collect<at::Tensor>(stack, [&](const c10::IValue& value) { return value.toTensor(); });
}

std::shared_ptr<jit::Graph> TappedGraph::graphOf(const Rows& results) const {
    auto graph = graph_->copy();
    for (const std::size_t result : results) graph->registerOutput(graph->outputs().at(result));
    while (graph->outputs().size() > results.size()) graph->eraseOutput(0);
    jit::EliminateDeadCode(graph);
    return graph;
}

TappedGraph TappedGraph::running(const std::shared_ptr<jit::Graph>& graph) const {
    TappedGraph other = *this;
    other.executor_ = jit::GraphExecutor(graph, "forward");
    return other;
}

std::vector<InnerTensor> TappedGraph::innerTensors(std::size_t features, const at::Tensor& input) {
    const auto graph = graphOf({features});
    const std::vector<jit::Value*> values = computedTensors(*graph);
    // Returning the tensors themselves would hold them all in memory at once.
    for (jit::Value* value : values) {
        const jit::WithInsertPoint place(value->node()->next());
        graph->registerOutput(graph->insert(jit::Symbol::aten("_shape_as_tensor"), {value}));
    }
    const std::vector<at::Tensor> shapes = running(graph).run(input);
    std::vector<InnerTensor> tensors(values.size());
    bool isAfterLastLayer = true;
    for (std::size_t index = values.size(); index-- > 0;) {
        const std::span shape(shapes[index + 1].const_data_ptr<std::int64_t>(), shapes[index + 1].numel());
        if (!shape.empty() && shape.front() == input.size(0)) tensors[index].shape = {shape.begin() + 1, shape.end()};
        tensors[index].isAfterLastLayer = isAfterLastLayer;
        isAfterLastLayer = isAfterLastLayer && !hasWeights(values[index]->node());
    }
    return tensors;
}

TappedGraph TappedGraph::returningInner(std::size_t features, const Rows& wanted) const {
    const auto graph = graphOf({features});
    for (jit::Value* value : select(computedTensors(*graph), wanted)) graph->registerOutput(value);
    graph->registerOutput(graph->outputs().front());
    graph->eraseOutput(0);
    rectifyInPlace(*graph);
    return running(graph);
}

jit::Module TappedGraph::moduleOf(const Rows& results, const std::string& name) const {
    const auto graph = graphOf(results);
    graph->registerOutput(graph->appendNode(graph->createTuple(graph->outputs()))->output());
    while (graph->outputs().size() > 1) graph->eraseOutput(0);
    const auto& arguments = frozen_.get_method("forward").function().getSchema().arguments();
    const jit::WithInsertPoint start(*graph->nodes().begin());
    for (std::size_t i = arguments.size(); i-- > 2;) {
        graph->inputs()[i]->replaceAllUsesWith(
            graph->insertConstant(arguments[i].default_value().value_or(c10::IValue())));
        graph->eraseInput(i);
    }
    jit::EliminateDeadCode(graph);
    if (graph->inputs()[0]->hasUses()) throw std::runtime_error("it keeps weights that cannot be frozen");

    jit::Module whole("__torch__." + name);
    whole.register_attribute("training", c10::BoolType::get(), false);
    graph->inputs()[0]->setType(whole.type());
    whole.type()->addMethod(
        whole._ivalue()->compilation_unit()->create_function("__torch__." + name + ".results", graph));
    return whole;
}

jit::Module TappedGraph::under(const jit::Module& head, std::size_t features) const {
    jit::Module whole = moduleOf({features}, "WithHead");
    whole.register_module("head", head);
    whole.define(
        fmt::format("def forward(self, x):\n    return self.head.forward(self.results(x)[0].flatten(1).to({}))\n",
                    static_cast<int>(at::kFloat)));
    return whole;
}

jit::Module TappedGraph::returning(const Rows& results, bool takesChannelsLast) const {
    jit::Module whole = moduleOf(results, "Plain");
    whole.define(fmt::format("def forward(self, x):\n    return self.results(x{}.to({}))\n",
                             takesChannelsLast ? ".permute([0, 2, 3, 1])" : "", static_cast<int>(scalarType_)));
    return whole;
}

}  // namespace beliefscope
